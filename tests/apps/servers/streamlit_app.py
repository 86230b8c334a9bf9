"""A sales dashboard, an order form and a chat. Each run leaves its values in state.json."""

import json
import time
from pathlib import Path

import streamlit as st

TOWNS = {
    "North": {"Bergen": 120, "Turku": 45, "Umea": 80},
    "South": {"Porto": 210, "Lyon": 95, "Bari": 30},
    "West": {"Cork": 150, "Ghent": 60, "Brest": 15},
}


def dashboard():
    region = st.selectbox("Region", list(TOWNS))
    search = st.text_input("Town")
    least = st.slider("Least sales", 0, 250, 0, step=50)
    sales = {
        town: count
        for town, count in TOWNS[region].items()
        if search.lower() in town.lower() and count >= least
    }
    if st.toggle("Largest first"):
        sales = dict(sorted(sales.items(), key=lambda row: -row[1]))
    st.metric("Total", f"{sum(sales.values())} units")
    table, notes = st.tabs(["Table", "Notes"])
    table.table({"Town": list(sales), "Sales": list(sales.values())})
    notes.write(f"Figures for {region} are provisional.")
    with st.expander("Method"):
        st.write("Returns are subtracted.")
    if st.button("Build report"):
        with st.spinner("Building"):
            time.sleep(1.5)
        st.success(f"Report ready for {len(sales)} towns")
    return {"region": region, "least": least, "towns": list(sales)}


@st.dialog("Clear all orders?")
def confirm_clearing():
    st.write("This can't be undone.")
    if st.button("Yes, clear"):
        st.session_state.orders = []
        st.rerun()


def order_form():
    orders = st.session_state.setdefault("orders", [])
    with st.form("order"):
        customer = st.text_input("Customer")
        quantity = st.number_input("Quantity", 1, 99)
        express = st.checkbox("Express")
        placed = st.form_submit_button("Place order")
    if placed and not customer:
        st.error("A customer is needed")
    elif placed:
        orders.append(f"{quantity} for {customer}{' by express' if express else ''}")
        st.toast("Order placed")
    st.write(f"Open orders: {'; '.join(orders) or 'none'}")
    if st.button("Import"):
        bar = st.progress(0)
        for done in range(1, 11):
            time.sleep(0.1)
            bar.progress(done * 10)
        bar.empty()
        st.info("Imported 10 rows")
    if st.button("Clear orders"):
        confirm_clearing()
    return {"orders": orders}


def reply_to(question):
    time.sleep(0.4)
    for word in f"You asked about {question}. I looked through every region and found".split():
        time.sleep(0.06)
        yield f"{word} "
    yield f"{len(question)} matching records."


def chat():
    messages = st.session_state.setdefault("messages", [])
    if st.button("New chat"):
        messages.clear()
    if not messages:
        st.caption("Ask about sales")
    for speaker, text in messages:
        st.chat_message(speaker).write(text)
    if question := st.chat_input("Your question"):
        st.chat_message("user").write(question)
        answer = st.chat_message("assistant").write_stream(reply_to(question))
        messages += [("user", question), ("assistant", answer)]
    return {"messages": len(messages)}


VIEWS = {"Dashboard": dashboard, "Orders": order_form, "Assistant": chat}
view = st.sidebar.radio("View", list(VIEWS))
st.header(view)
Path("state.json").write_text(json.dumps(VIEWS[view]()))
