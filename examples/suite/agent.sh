#!/bin/sh
# An agent with no model. It knows a way through each task, and some of its ways are wrong.
# What it prints is its answer, so the results of its actions go to standard error.
set -eu

act() { tabhand "$@" >&2; }
add() { act click "role=row[has-text=$1] >> text=Add"; }
cell() { tabhand get text "css=tbody tr:nth-child($1) td:nth-child($2)"; }
order() {
  add "$1"
  act click 'role=link[name=Basket]'
  act fill 'role=textbox[name=Name]' Ada --press-enter
}

act snapshot
case $TABHAND_TASK_ID in
  price) cell 5 3 ;;
  origin) cell 4 2 ;;
  cheapest) cell 3 1 ;; # It stops at the first low price.
  search) act fill role=searchbox India ;;
  add) add Assam ;;
  total)
    add Assam
    add Sencha
    act click 'role=link[name=Basket]'
    tabhand get text '#total'
    ;;
  coupon)
    add Darjeeling
    act click 'role=link[name=Basket]'
    # Every other time, it mistypes the coupon.
    if [ $((TABHAND_TRIAL % 2)) = 0 ]; then coupon=SPRNG; else coupon=SPRING; fi
    act fill 'role=textbox[name=Coupon]' $coupon --press-enter
    ;;
  order) order Gunpowder ;;
  express)
    order Sencha # It forgets the delivery, and says otherwise.
    echo "Ordered, by express delivery."
    ;;
  newsletter)
    act click 'role=link[name=Settings]'
    act check role=checkbox
    act click text=Save
    ;;
esac
