// A table of orders with a debounced search, a form in a modal, a drawer and a confirmation.

import { App, Button, Descriptions, Drawer, Form, Input, InputNumber, Modal, Popconfirm, Skeleton, Space, Table } from "antd";
import { useEffect, useRef, useState } from "react";
import { load, save, someOrders, TOWNS } from "./back-end.js";

const loadOrders = () => load("orders", someOrders(40));

export function Orders() {
  const { message } = App.useApp();
  const [orders, setOrders] = useState([]);
  const [loading, setLoading] = useState(true);
  const [query, setQuery] = useState("");
  const [editing, setEditing] = useState();
  const [shown, setShown] = useState();
  const debounce = useRef();

  useEffect(() => {
    setLoading(true);
    loadOrders().then((all) => {
      setOrders(all.filter(({ product }) => product.toLowerCase().includes(query)));
      setLoading(false);
    });
  }, [query]);

  function search({ target: { value } }) {
    clearTimeout(debounce.current);
    debounce.current = setTimeout(() => setQuery(value.toLowerCase()), 300);
  }

  async function change(edit, toast) {
    await save("orders", edit(await loadOrders()));
    setOrders(edit);
    message.success(toast);
  }

  async function update(fields) {
    const edit = (all) => all.map((it) => (it.id === editing.id ? { ...it, ...fields } : it));
    await change(edit, "Order saved");
    setEditing(undefined);
  }

  const remove = (id) => change((all) => all.filter((it) => it.id !== id), "Order deleted");
  const columns = [
    { title: "Order", dataIndex: "id" },
    { title: "Product", dataIndex: "product" },
    {
      title: "Town",
      dataIndex: "town",
      filters: TOWNS.map((value) => ({ text: value, value })),
      onFilter: (value, { town }) => town === value,
    },
    { title: "Amount", dataIndex: "amount", sorter: (a, b) => a.amount - b.amount },
    {
      title: "Actions",
      render: (order) => (
        <Space>
          <Button onClick={() => setShown(order)}>Details</Button>
          <Button onClick={() => setEditing(order)}>Edit</Button>
          <Popconfirm title={`Delete ${order.id}?`} onConfirm={() => remove(order.id)}>
            <Button danger>Delete</Button>
          </Popconfirm>
        </Space>
      ),
    },
  ];
  return (
    <>
      <Input aria-label="Search" placeholder="Search" onChange={search} style={{ width: 240, marginBottom: 12 }} />
      <Table
        rowKey="id"
        size="small"
        columns={columns}
        dataSource={orders}
        loading={loading}
        pagination={{ pageSize: 8, showTotal: (total) => `${total} orders` }}
      />
      <Editor order={editing} onSave={update} onCancel={() => setEditing(undefined)} />
      <Drawer title="Order details" open={Boolean(shown)} onClose={() => setShown(undefined)}>
        {shown && <Details order={shown} />}
      </Drawer>
    </>
  );
}

function Editor({ order, onSave, onCancel }) {
  const [saving, setSaving] = useState(false);
  async function finish(fields) {
    setSaving(true);
    await onSave(fields);
    setSaving(false);
  }
  return (
    <Modal
      title="Edit order"
      open={Boolean(order)}
      okText="Save"
      okButtonProps={{ htmlType: "submit", form: "order" }}
      confirmLoading={saving}
      onCancel={onCancel}
      destroyOnHidden
    >
      <Form name="order" layout="vertical" requiredMark={false} initialValues={order} onFinish={finish}>
        <Form.Item label="Product" name="product" rules={[{ required: true }]}>
          <Input />
        </Form.Item>
        <Form.Item label="Amount" name="amount">
          <InputNumber />
        </Form.Item>
      </Form>
    </Modal>
  );
}

function Details({ order }) {
  const [carrier, setCarrier] = useState();
  useEffect(() => {
    load("carrier", "Night freight").then(setCarrier);
  }, []);
  if (!carrier) return <Skeleton active />;
  const items = [
    { label: "Ships to", children: order.town },
    { label: "Carrier", children: carrier },
  ];
  return <Descriptions column={1} items={items} />;
}
