// A React form whose every field is controlled, and which validates on blur.

import { useState } from "react";
import { mount, useShown } from "./mount.jsx";

const asPhone = (text) =>
  text
    .replace(/\D/g, "")
    .slice(0, 7)
    .replace(/^(\d{3})(?=\d)/, "$1-");

function Form() {
  const [form, setForm] = useState({
    name: "Ada",
    email: "",
    phone: "",
    plan: "Free",
    born: "",
    seats: "1",
    news: false,
    locked: "fixed",
  });
  const [problem, setProblem] = useState(false);
  const [sent, setSent] = useState(null);
  useShown({ form, sent });
  const set = (key, value) => setForm({ ...form, [key]: value });
  const bound = (key, tidy = String) => ({
    "aria-label": key,
    value: form[key],
    onChange: (event) => set(key, tidy(event.target.value)),
  });
  const send = (event) => {
    event.preventDefault();
    setSent(form);
  };
  return (
    <form onSubmit={send} style={{ display: "grid", gap: 8, width: 300 }}>
      <input {...bound("name")} />
      <input {...bound("phone", asPhone)} />
      <input {...bound("locked", () => "fixed")} />
      <input {...bound("born")} type="date" />
      <input {...bound("seats")} type="range" max="9" />
      <select {...bound("plan")}>
        <option>Free</option>
        <option>Team</option>
        <option>Firm</option>
      </select>
      <label>
        <input type="checkbox" checked={form.news} onChange={() => set("news", !form.news)} /> news
      </label>
      <input {...bound("email")} onBlur={() => setProblem(!form.email.endsWith(".org"))} />
      {problem && <p role="alert">Is that address right?</p>}
      <button type="submit">Send</button>
    </form>
  );
}

mount(<Form />);
