// The pages' calls to their server, and the records that they start with.

export async function load(key, initial) {
  return (await (await fetch(`/store/${key}`)).json()) ?? initial;
}

export async function save(key, value) {
  await fetch(`/store/${key}`, { method: "PUT", body: JSON.stringify(value) });
}

export function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

export const TOWNS = ["Bergen", "Cork", "Ghent", "Lyon", "Porto", "Turku", "Umea"];

/** Orders from number 1001 on. No two of the first 500 have the same amount. */
export function someOrders(count) {
  const woods = ["Ash", "Birch", "Cedar", "Elm", "Maple", "Oak", "Pine", "Walnut"];
  const kinds = ["bench", "chair", "desk", "shelf", "stool"];
  return Array.from({ length: count }, (_, index) => ({
    id: `N${1001 + index}`,
    product: `${woods[index % 8]} ${kinds[index % 5]}`,
    town: TOWNS[index % 7],
    amount: 100 + ((index * 137) % 500),
    paid: index % 3 === 0,
  }));
}
