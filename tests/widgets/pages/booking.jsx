// Radix's select inside its modal, react-select and react-datepicker.

import * as Dialog from "@radix-ui/react-dialog";
import * as Select from "@radix-ui/react-select";
import { useState } from "react";
import DatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import ReactSelect from "react-select";
import { mount, useShown } from "./mount.jsx";

const ROOMS = Array.from({ length: 60 }, (_, index) => `Room ${index + 1}`);
const EXTRAS = ["Breakfast", "Parking", "Sauna"].map((label) => ({ label, value: label }));

function Rooms({ room, setRoom }) {
  return (
    <Select.Root value={room} onValueChange={setRoom}>
      <Select.Trigger aria-label="Room">
        <Select.Value placeholder="None" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content position="popper" style={{ background: "white", maxHeight: 200 }}>
          <Select.Viewport>
            {ROOMS.map((name) => (
              <Select.Item key={name} value={name} disabled={name === "Room 2"}>
                <Select.ItemText>{name}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

function Booking() {
  const [room, setRoom] = useState("");
  const [extras, setExtras] = useState([]);
  const [day, setDay] = useState(new Date(2031, 0, 15));
  const [paid, setPaid] = useState(0);
  useShown({ room, extras: extras.map((it) => it.value), day: day?.toDateString(), paid });
  return (
    <>
      <button type="button" id="pay" onClick={() => setPaid(paid + 1)}>
        Pay
      </button>
      <Dialog.Root>
        <Dialog.Trigger>Choose a room</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
          <Dialog.Content style={{ position: "fixed", inset: "30%", background: "white" }}>
            <Dialog.Title>Rooms</Dialog.Title>
            <Rooms room={room} setRoom={setRoom} />
            <Dialog.Close>Done</Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <ReactSelect aria-label="Extras" isMulti options={EXTRAS} onChange={setExtras} />
      <label htmlFor="day">Day</label>
      <DatePicker id="day" selected={day} onChange={setDay} />
    </>
  );
}

mount(<Booking />);
