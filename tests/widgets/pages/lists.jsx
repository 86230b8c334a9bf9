// react-window's virtual list, and two drag libraries: one on pointer events with a threshold, one
// on the browser's drag and drop.

import { DndContext, PointerSensor, useDraggable, useDroppable, useSensor } from "@dnd-kit/core";
import { useState } from "react";
import { List } from "react-window";
import Sortable from "sortablejs";
import { mount, useShown } from "./mount.jsx";

function Row({ index, style, ariaAttributes, pick }) {
  return (
    <div style={style} {...ariaAttributes}>
      <button type="button" onClick={() => pick(index)}>
        Row {index}
      </button>
    </div>
  );
}

function Card() {
  const { setNodeRef, listeners, attributes, transform } = useDraggable({ id: "card" });
  const translate = transform ? `${transform.x}px ${transform.y}px` : "none";
  return (
    <div ref={setNodeRef} {...listeners} {...attributes} style={{ translate, width: 80 }}>
      Card
    </div>
  );
}

function Lane({ id }) {
  return (
    <section ref={useDroppable({ id }).setNodeRef} aria-label={id} style={{ height: 60 }}>
      {id}
    </section>
  );
}

function Lists() {
  const [picked, pick] = useState(null);
  const [lane, setLane] = useState(null);
  const [order, setOrder] = useState(null);
  useShown({ picked, lane, order });
  const sensor = useSensor(PointerSensor, { activationConstraint: { distance: 15 } });
  const sortable = (list) => {
    if (!list || Sortable.get(list)) return;
    const onEnd = () => setOrder([...list.children].map((item) => item.textContent));
    Sortable.create(list, { animation: 150, onEnd });
  };
  return (
    <>
      <List
        aria-label="Rows"
        rowComponent={Row}
        rowCount={10000}
        rowHeight={30}
        rowProps={{ pick }}
        style={{ height: 150 }}
      />
      <DndContext sensors={[sensor]} onDragEnd={({ over }) => setLane(over?.id)}>
        <Card />
        <Lane id="Doing" />
        <Lane id="Done" />
      </DndContext>
      <ol ref={sortable} style={{ lineHeight: 3 }}>
        <li>Wash</li>
        <li>Dry</li>
        <li>Fold</li>
        <li>Wear</li>
      </ol>
    </>
  );
}

mount(<Lists />);
