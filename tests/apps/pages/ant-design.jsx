// A back office in Ant Design: a log-in form, then orders and settings in tabs.

import { Alert, App, Button, Form, Input, Tabs } from "antd";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Orders } from "./ant-design-orders.jsx";
import { Settings } from "./ant-design-settings.jsx";
import { load } from "./back-end.js";

function LogIn({ onDone }) {
  const [status, setStatus] = useState();
  async function logIn({ password }) {
    setStatus("checking");
    if (password === (await load("password", "open-sesame"))) onDone();
    else setStatus("refused");
  }
  return (
    <Form layout="vertical" onFinish={logIn} requiredMark={false} style={{ maxWidth: 320 }}>
      {status === "refused" && <Alert type="error" message="Wrong user or password" />}
      <Form.Item label="User" name="user" rules={[{ required: true }]}>
        <Input />
      </Form.Item>
      <Form.Item label="Password" name="password" rules={[{ required: true }]}>
        <Input.Password />
      </Form.Item>
      <Button type="primary" htmlType="submit" loading={status === "checking"}>
        Log in
      </Button>
    </Form>
  );
}

function Office() {
  const [known, setKnown] = useState(location.search !== "?log-in");
  if (!known) return <LogIn onDone={() => setKnown(true)} />;
  const items = [
    { key: "orders", label: "Orders", children: <Orders /> },
    { key: "settings", label: "Settings", children: <Settings /> },
  ];
  return <Tabs items={items} />;
}

createRoot(document.querySelector("main")).render(
  <App>
    <Office />
  </App>,
);
