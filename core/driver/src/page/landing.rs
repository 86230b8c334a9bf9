//! Which child took a click that was aimed at their container.

use tabhand_base::Result;
use tabhand_snapshot::{Entry, dom::Handle, line};

use super::{Page, Point};

impl Page {
    /// If `container` holds several things with refs, the one that a click at `point` lands on.
    pub(super) async fn child_at(
        &mut self,
        container: Handle,
        point: Point,
    ) -> Result<Option<String>> {
        if self.refs_in(container).nth(1).is_none() {
            return Ok(None);
        }
        let hit = self.element_at(point).await?;
        let around = self.documents.get(&hit.document).into_iter();
        let mut around = around.flat_map(|document| document.ancestry(hit.element));
        let child =
            around.find_map(|it| self.refs_in(container).find(|item| item.handle == it.handle()));
        // A card is clicked beside its buttons on purpose.
        let is_plain = |item: &Entry| item.node.states.iter().any(|state| state == "clickable");
        let between =
            self.refs_in(container).all(is_plain).then(|| "none of its children".to_owned());
        Ok(child.map(|item| line::brief(&item.node)).or(between))
    }

    fn refs_in(&self, container: Handle) -> impl Iterator<Item = &Entry> {
        let inside = self.tree.find(container).map(|index| self.tree.descendants(Some(index)));
        self.tree.entries(inside.unwrap_or_default()).filter(|item| item.node.r#ref.is_some())
    }
}
