//! One of BrowserGym's `step_N.pkl.gz` files, in the shape of its JSON export.

use std::{cell::Cell, collections::HashMap, io::Read};

use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text};

use super::pickle::{Item, Pickle, Place, little_endian};
use crate::run::files;

/// Of a step once it is unpacked, and of the text that is taken from it.
const LARGEST_STEP: usize = 128 << 20;
const MOST_LISTED: usize = 10_000;
const DEEPEST_INDENT: usize = 100;

/// The step, and how many bytes of text it holds.
pub(super) fn read(name: &str, packed: &[u8]) -> Result<(Value, usize)> {
    // They are Python's files on a disk, and reading them would add a fiftieth to a page's download.
    if cfg!(target_os = "unknown") {
        let message =
            format!("{} is a pickle, which the wasm build doesn't read", text::quote(name));
        return Err(Error::new(Code::Unsupported, message).with_hint("Use the native build."));
    }
    let damaged = || {
        Error::new(
            Code::InvalidInput,
            format!("{} is not a whole, gzipped pickle", text::quote(name)),
        )
        .with_hint("Check that the file is as BrowserGym wrote it.")
    };
    let mut bytes = Vec::new();
    let mut unpacking = flate2::read::GzDecoder::new(packed).take(LARGEST_STEP as u64 + 1);
    unpacking.read_to_end(&mut bytes).map_err(|_| damaged())?;
    let too_large = || files::too_large(&format!("{}, unpacked,", text::quote(name)), LARGEST_STEP);
    if bytes.len() > LARGEST_STEP {
        return Err(too_large());
    }
    let (pickle, root) = Pickle::read(&bytes).ok_or_else(damaged)?;
    let reader = Reader { pickle, taken: Cell::new(0) };
    let step = reader.step(root).ok_or_else(damaged)?;
    match reader.taken.get() {
        size @ ..=LARGEST_STEP => Ok((step, size)),
        _ => Err(too_large()),
    }
}

struct Reader<'a> {
    pickle: Pickle<'a>,
    /// The bytes of text taken so far. A pickle can name one long text any number of times.
    taken: Cell<usize>,
}

impl Reader<'_> {
    fn step(&self, step: Place) -> Option<Value> {
        let seen = self.pickle.get(step, "obs")?;
        let message = |place: &Place| {
            let field = |key| self.at(*place, &[key]);
            json!({ "role": field("role"), "message": field("message"), "timestamp": field("timestamp") })
        };
        let listed = |key| self.list(seen, key).iter().take(MOST_LISTED);
        // The index is a NumPy array, whose state ends with its bytes.
        let active =
            self.list(seen, "active_page_index").last().map(|it| match self.pickle.item(*it) {
                Item::Bytes(bytes) => little_endian(bytes).into(),
                _ => self.at(*it, &[]),
            });
        let page = Some(self.at(seen, &["axtree_txt"])).filter(Value::is_string);
        let seen = json!({
            "goal": self.at(seen, &["goal"]),
            "url": self.at(seen, &["url"]),
            "open_pages_urls": listed("open_pages_urls").map(|it| self.at(*it, &[])).collect::<Value>(),
            "active_page_index": active,
            "axtree_txt": page.or_else(|| Some(self.tree(self.pickle.get(seen, "axtree_object")?).into())),
            "pruned_html": self.at(seen, &["pruned_html"]),
            "last_action_error": self.at(seen, &["last_action_error"]),
            "chat_messages": listed("chat_messages").map(message).collect::<Value>(),
        });
        let (action, thought) =
            (self.at(step, &["action"]), self.at(step, &["agent_info", "think"]));
        Some(
            json!({ "step": self.at(step, &["step"]), "action": action, "thought": thought, "obs": seen }),
        )
    }

    /// The text or the number at the end of `keys`, or null.
    fn at(&self, start: Place, keys: &[&str]) -> Value {
        let place = keys.iter().try_fold(start, |place, key| self.pickle.get(place, key));
        match place.map(|place| self.pickle.item(place)) {
            Some(Item::Number(number)) if number.fract() == 0.0 => (*number as i64).into(),
            Some(Item::Number(number)) => (*number).into(),
            Some(Item::Text(bytes)) if self.spend(bytes.len()) => {
                String::from_utf8_lossy(bytes).into()
            }
            _ => Value::Null,
        }
    }

    /// Counts some bytes, and says whether the step is still within its limit.
    fn spend(&self, bytes: usize) -> bool {
        self.taken.set(self.taken.get().saturating_add(bytes + 1));
        self.taken.get() <= LARGEST_STEP
    }

    fn list(&self, place: Place, key: &str) -> &[Place] {
        self.pickle.get(place, key).map_or(&[], |it| self.pickle.list(it))
    }

    /// Chrome's accessibility tree as lines, for an agent that didn't store its own text of it.
    fn tree(&self, tree: Place) -> String {
        let text =
            |node, keys: &[&str]| self.at(node, keys).as_str().unwrap_or_default().to_owned();
        let nodes = self.list(tree, "nodes");
        let mut by_id: HashMap<_, _> =
            nodes.iter().map(|it| (text(*it, &["nodeId"]), *it)).collect();
        let mut pending: Vec<_> = nodes.first().map(|root| (*root, 0)).into_iter().collect();
        let mut lines = String::new();
        while let Some((node, depth)) = pending.pop().filter(|_| self.spend(DEEPEST_INDENT)) {
            let (role, id) = (text(node, &["role", "value"]), text(node, &["browsergym_id"]));
            let is_shown = !matches!(&*role, "" | "none" | "InlineTextBox");
            if is_shown {
                lines += &"\t".repeat(depth.min(DEEPEST_INDENT));
                lines.extend((!id.is_empty()).then(|| format!("[{id}] ")));
                lines += &format!("{role} {}", text::quote(&text(node, &["name", "value"])));
                let value = Some(text(node, &["value", "value"])).filter(|it| !it.is_empty());
                lines.extend(value.map(|it| format!(" value={}", text::quote(&it))));
                for property in self.list(node, "properties").iter().take(50) {
                    if text(*property, &["name"]) == "checked" {
                        lines += &format!(", checked='{}'", text(*property, &["value", "value"]));
                    }
                }
                lines.push('\n');
            }
            let children = self.list(node, "childIds").iter().rev().take_while(|_| self.spend(1));
            let children = children.filter_map(|id| by_id.remove(&text(*id, &[])));
            pending.extend(children.map(|child| (child, depth + usize::from(is_shown))));
        }
        lines
    }
}
