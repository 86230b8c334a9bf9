// 500 orders in AG Grid: in pages, or with `?endless` fetched block by block as the grid scrolls.

import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { load, save, someOrders } from "./back-end.js";

ModuleRegistry.registerModules([AllCommunityModule]);
document.querySelector("main").innerHTML = `
  <h1>Orders</h1>
  <p>
    <label>Quick search <input></label>
    <button id=delete>Delete selected</button> <button id=reset>Reset filters</button>
    <span role=status></span>
  </p>
  <div id=grid style="height: 560px"></div>`;
const $ = (selector) => document.querySelector(selector);
const loadOrders = () => load("orders", someOrders(500));

function say(text) {
  $("[role=status]").textContent = text;
}

async function store(done) {
  const orders = [];
  grid.forEachNode(({ data }) => orders.push(data));
  await save("orders", orders);
  say(done);
}

const paged = {
  pagination: true,
  paginationPageSize: 10,
  paginationPageSizeSelector: [5, 10],
  rowSelection: { mode: "multiRow" },
  defaultColDef: { flex: 1, filter: true, floatingFilter: true, editable: true },
  onGridReady: async ({ api }) => api.setGridOption("rowData", await loadOrders()),
  onSelectionChanged: ({ api }) => say(`${api.getSelectedRows().length} selected`),
  onCellValueChanged: ({ data }) => store(`Saved ${data.id}`),
};

const endless = {
  rowModelType: "infinite",
  cacheBlockSize: 50,
  defaultColDef: { flex: 1 },
  datasource: {
    async getRows({ startRow, endRow, sortModel: [order], successCallback }) {
      const orders = await loadOrders();
      const sign = order?.sort === "desc" ? -1 : 1;
      if (order) orders.sort((a, b) => sign * (a[order.colId] < b[order.colId] ? -1 : 1));
      successCallback(orders.slice(startRow, endRow), orders.length);
    },
  },
};

const grid = createGrid($("#grid"), {
  columnDefs: [
    { field: "id", headerName: "Order", editable: false },
    { field: "product" },
    { field: "town" },
    { field: "amount" },
  ],
  ...(location.search === "?endless" ? endless : paged),
});
window.grid = grid;

$("input").oninput = ({ target }) => grid.setGridOption("quickFilterText", target.value);
$("#reset").onclick = () => grid.setFilterModel(null);
$("#delete").onclick = () => {
  const remove = grid.getSelectedRows();
  grid.applyTransaction({ remove });
  store(`Deleted ${remove.length}`);
};
