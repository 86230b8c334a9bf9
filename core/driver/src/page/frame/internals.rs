//! Roles, names and states that custom elements set through `ElementInternals`.
//!
//! No script can read them, so Chrome's accessibility tree is asked. Building that tree costs as
//! much as a first read, so each tag is tried on a few elements, and only the elements of a tag
//! that declared something are asked about on every read.

use std::collections::HashMap;

use serde_json::{Value, json};
use tabhand_base::Result;
use tabhand_snapshot::dom::{ById, Document, El, style};

use super::Frame;
use crate::page::{TabLink, script};

/// How many elements of a new tag are tried at a time.
const SAMPLE: usize = 8;
/// A tag whose elements Chrome ignores is tried on this many reads.
const TRIES: u8 = 3;
/// How many elements of one document are asked about.
const MOST_ELEMENTS: usize = 500;
/// In a larger document a tag is tried only if its class mentions internals.
const SMALL_DOCUMENT: usize = 1500;
/// Runs in the page's own world, and gives those of the tags whose classes do.
const MENTION_INTERNALS: &str = "function (tags) {
  const mentions = (it) => typeof it === 'function' &&
    (it.formAssociated || /internals/i.test(it) || mentions(Object.getPrototypeOf(it)));
  return tags.filter((tag) => mentions(customElements.get(tag)));
}";
/// The properties of Chrome's tree that stand for the `aria-` attribute of the same name.
const STATES: &str =
    "checked pressed selected expanded disabled required readonly invalid level hasPopup busy";

type Attributes = Vec<(String, String)>;

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Tried(u8),
    Declares,
}

/// What has been learnt of one document's custom elements.
#[derive(Default)]
pub(super) struct Internals {
    tags: HashMap<String, Tag>,
    /// The protocol's id for each element that was asked about on the last read.
    nodes: ById<u64>,
}

impl Internals {
    /// Whether some element can change in a way that only a read finds.
    pub fn are_in_use(&self) -> bool {
        self.tags.values().any(|tag| *tag == Tag::Declares)
    }

    fn tag(&self, element: El) -> Tag {
        self.tags.get(&element.tag).copied().unwrap_or(Tag::Tried(0))
    }
}

impl Frame {
    /// Brings the elements' `defaults` up to date, and says whether any changed.
    pub(super) async fn read_internals(
        &mut self,
        link: &TabLink,
        document: &mut Document,
    ) -> Result<bool> {
        self.try_new_tags(link, document).await?;
        let declaring = candidates(document).filter(|it| self.internals.tag(*it) == Tag::Declares);
        let ids: Vec<_> = declaring.map(|element| element.id).take(MOST_ELEMENTS).collect();
        let nodes = self.accessible_nodes(link, &ids).await?;
        self.internals.nodes.clear();
        let mut changed = false;
        for (id, node) in ids.into_iter().zip(nodes) {
            self.internals.nodes.extend(node["backendDOMNodeId"].as_u64().map(|node| (id, node)));
            let defaults = document.get(id).map(|it| declared(it, &node)).unwrap_or_default();
            changed |= document.set_defaults(id, defaults);
        }
        Ok(changed)
    }

    async fn try_new_tags(&mut self, link: &TabLink, document: &Document) -> Result<()> {
        let mut samples: HashMap<&str, Vec<u32>> = HashMap::new();
        for element in candidates(document) {
            if matches!(self.internals.tag(element), Tag::Tried(..TRIES)) {
                let sample = samples.entry(&element.facts().tag).or_default();
                sample.extend((sample.len() < SAMPLE).then_some(element.id));
            }
        }
        if !samples.is_empty() && document.element_count() > SMALL_DOCUMENT {
            let likely = self.mention_internals(link, samples.keys().copied().collect()).await?;
            samples.retain(|tag, _| {
                let likely = likely.iter().any(|it| it.as_str() == Some(*tag));
                if !likely {
                    self.internals.tags.insert((*tag).to_owned(), Tag::Tried(TRIES));
                }
                likely
            });
        }
        if samples.is_empty() {
            return Ok(());
        }
        let ids: Vec<_> = samples.values().flatten().copied().collect();
        let nodes = self.accessible_nodes(link, &ids).await?;
        let nodes: ById<Value> = ids.into_iter().zip(nodes).collect();
        for (tag, ids) in samples {
            let answers: Vec<_> =
                ids.iter().filter_map(|id| Some((document.get(*id)?, nodes.get(id)?))).collect();
            let known = self.internals.tags.entry(tag.to_owned()).or_insert(Tag::Tried(0));
            if answers.iter().any(|(element, node)| !declared(*element, node).is_empty()) {
                *known = Tag::Declares;
            } else if let Tag::Tried(tries) = known {
                let answered = answers.iter().any(|(_, node)| node["ignored"] == false);
                *tries = if answered { TRIES } else { *tries + 1 };
            }
        }
        if !self.internals.are_in_use() {
            // Chrome keeps the tree up to date, which slows the page, until the domain is disabled.
            for method in ["Accessibility.enable", "Accessibility.disable"] {
                link.connection.notify(&self.session, method, json!({}));
            }
        }
        Ok(())
    }

    async fn mention_internals(&self, link: &TabLink, tags: Vec<&str>) -> Result<Vec<Value>> {
        let call = json!({
            "objectId": self.document,
            "functionDeclaration": MENTION_INTERNALS,
            "arguments": [{ "value": tags }],
            "returnByValue": true,
        });
        let call = self.send(link, "Runtime.callFunctionOn", call);
        let answer = link.finish(call).await?.unwrap_or_default();
        Ok(answer["result"]["value"].as_array().cloned().unwrap_or_default())
    }

    /// Chrome's node for each element, or null for one that has gone.
    async fn accessible_nodes(&self, link: &TabLink, ids: &[u32]) -> Result<Vec<Value>> {
        let mut lookups = Vec::with_capacity(ids.len());
        for id in ids {
            lookups.push(self.internals.nodes.get(id).copied().ok_or_else(|| {
                let call = self.invocation(script::element_of().about(*id), Vec::new());
                self.send(link, "Runtime.callFunctionOn", self.scratch(call))
            }));
        }
        let mut calls = Vec::with_capacity(ids.len());
        for lookup in lookups {
            let mut params = match lookup {
                Ok(node) => json!({ "backendNodeId": node }),
                Err(call) => {
                    let found = link.finish(call).await?.unwrap_or_default();
                    json!({ "objectId": found["result"]["objectId"] })
                }
            };
            params["fetchRelatives"] = false.into();
            calls.push(self.send(link, "Accessibility.getPartialAXTree", params));
        }
        let mut nodes = Vec::with_capacity(ids.len());
        for call in calls {
            nodes.push(link.finish(call).await?.unwrap_or_default()["nodes"][0].clone());
        }
        Ok(nodes)
    }
}

/// The custom elements that are shown, and whose markup gives them no role.
fn candidates(document: &Document) -> impl Iterator<Item = El<'_>> {
    let custom = document.custom_elements();
    custom.filter(|it| !it.styled(style::HIDDEN) && !it.is_shut_off() && !in_markup(*it, "role"))
}

fn in_markup(element: El, attribute: &str) -> bool {
    element.attributes.iter().any(|(name, _)| name == attribute)
}

/// What Chrome's node says and the element's markup doesn't, as attributes.
fn declared(element: El, node: &Value) -> Attributes {
    let text = |value: &Value| match &value["value"] {
        Value::String(text) => Some(text.clone()),
        Value::Null => None,
        other => Some(other.to_string()),
    };
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    // Chrome's own roles are capitalised, and it calls whatever can be dragged a group.
    let role = text(&node["role"]).filter(|role| {
        role.starts_with(char::is_lowercase)
            && !matches!(role.as_str(), "generic" | "none")
            && (role != "group" || !element.has("draggable"))
    });
    let by_author = |source: &&Value| {
        matches!(source["attribute"].as_str(), Some("aria-label" | "aria-labelledby"))
    };
    let sources = list(&node["name"]["sources"]);
    let name = (sources.iter().filter(by_author).find_map(|source| text(&source["value"])))
        .filter(|_| !in_markup(element, "aria-label") && element.labelled_by.is_empty());
    if role.is_none() && name.is_none() {
        return Vec::new();
    }
    let state = |property: Value| {
        let name = STATES.split(' ').find(|name| property["name"] == *name)?;
        let value = text(&property["value"])?;
        // Chrome gives `busy` as a number.
        let value = if name == "busy" && value == "1" { "true".to_owned() } else { value };
        Some((format!("aria-{}", name.to_lowercase()), value))
    };
    let own = [("role", role), ("aria-label", name), ("aria-valuenow", text(&node["value"]))];
    let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    own.chain(list(&node["properties"]).into_iter().filter_map(state)).collect()
}
