// A settings form: a select that searches on the server, a virtual one, a switch and a slider.

import { App, Button, Collapse, Form, Select, Slider, Spin, Switch, Tooltip } from "antd";
import { useRef, useState } from "react";
import { load, save, TOWNS } from "./back-end.js";

const SHELVES = Array.from({ length: 200 }, (_, index) => ({ value: `Shelf ${index + 1}` }));

function DepotSelect(props) {
  const [options, setOptions] = useState([]);
  const [loading, setLoading] = useState(false);
  const debounce = useRef();
  async function find(query) {
    setLoading(true);
    const towns = (await load("towns", TOWNS)).filter((town) => town.toLowerCase().includes(query));
    setOptions(towns.map((town) => ({ value: `${town} depot` })));
    setLoading(false);
  }
  function search(query) {
    clearTimeout(debounce.current);
    debounce.current = setTimeout(find, 500, query.toLowerCase());
  }
  const notFoundContent = loading ? <Spin size="small" /> : null;
  return <Select {...props} {...{ options, notFoundContent }} showSearch filterOption={false} onSearch={search} />;
}

export function Settings() {
  const { notification } = App.useApp();
  const [form] = Form.useForm();
  const [saving, setSaving] = useState(false);
  const reminders = Form.useWatch("reminders", form);
  async function finish(settings) {
    setSaving(true);
    await save("settings", settings);
    setSaving(false);
    notification.success({ message: "Settings saved", duration: 3 });
  }
  return (
    <Form form={form} layout="vertical" initialValues={{ discount: 10 }} onFinish={finish} style={{ maxWidth: 420 }}>
      <Form.Item label="Depot" name="depot">
        <DepotSelect />
      </Form.Item>
      <Form.Item label="Shelf" name="shelf">
        <Select showSearch options={SHELVES} />
      </Form.Item>
      <Form.Item label="Reminders" name="reminders" extra={reminders && "Sent every Monday"}>
        <Switch />
      </Form.Item>
      <Form.Item label="Discount" name="discount">
        <Slider ariaLabelForHandle="Discount" />
      </Form.Item>
      <Form.Item>
        <Collapse items={[{ key: "terms", label: "Terms", children: "Payment is due in 30 days" }]} />
      </Form.Item>
      <Tooltip title="Applies to new orders">
        <Button type="primary" htmlType="submit" loading={saving}>
          Save settings
        </Button>
      </Tooltip>
    </Form>
  );
}
