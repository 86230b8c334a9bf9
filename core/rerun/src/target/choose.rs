//! Deciding which element of a live page is the recorded one. It never picks among candidates.

use super::{By, Spot, Target};
use crate::{
    outline::{Outline, folded},
    variation::{has_digit, replace_words},
};

pub struct Choice {
    pub spot: Spot,
    /// How it was found, if that was not by its first description or it has another name now.
    pub fallback: Option<String>,
}

pub enum Miss {
    Nothing,
    Several(Vec<Spot>),
}

impl Target {
    /// `matches` has, for each way, the elements that its `by` means. `recorded` is the page that
    /// the target was described in.
    pub fn choose(
        &self,
        page: &Outline,
        matches: &[Vec<Spot>],
        recorded: &Outline,
    ) -> Result<Choice, Miss> {
        let (mut found, mut rivals) = (None::<(usize, Spot)>, None::<Vec<Spot>>);
        for (rank, (way, spots)) in self.ways.iter().zip(matches).enumerate() {
            // An id or a class settles a tie only for an element that has no words to go by.
            let may_settle = self.name.is_empty() && !matches!(way.by, By::Position { .. });
            let is_due = match &rivals {
                Some(rivals) if way.is_tie_break => are_apart(page, rivals),
                Some(_) => may_settle,
                None => !way.is_tie_break,
            };
            if way.is_last_resort && (found.is_some() || !is_due) {
                continue;
            }
            let mut spots = way.narrow(page, spots);
            spots.retain(|spot| match way.by {
                By::Role { .. } | By::Wording { .. } | By::Label { .. } | By::Text { .. } => true,
                By::TestId { ref value, .. } | By::Attribute { ref value, .. } => {
                    self.may_be(spot, recorded, !has_digit(value))
                }
                _ => self.may_be(spot, recorded, false),
            });
            spots.retain(|spot| rivals.as_ref().is_none_or(|rivals| rivals.contains(spot)));
            match (&found, &spots[..]) {
                (None, [only]) => found = Some((rank, only.clone())),
                (None, [_, _, ..]) => rivals = Some(spots),
                (Some((_, first)), [only]) if only.handle != first.handle => {
                    return Err(Miss::Several(vec![first.clone(), only.clone()]));
                }
                _ => {}
            }
        }
        let (rank, spot) = found.ok_or(rivals.map_or(Miss::Nothing, Miss::Several))?;
        let way = &self.ways[rank];
        let is_known = !(self.role.is_empty() && self.name.is_empty());
        let is_renamed = is_known
            && folded(&spot.name) != folded(&self.name)
            && !matches!(way.by, By::Wording { .. });
        let now = format!(", and is now named {}", crate::outline::brief(&spot.name));
        let fallback = (rank > 0 || is_renamed).then(|| {
            format!("found only by {}{}", way.describe(), if is_renamed { &now } else { "" })
        });
        Ok(Choice { spot, fallback })
    }

    /// An id may have passed to another element. That shows if the element has another role, or a
    /// name that something else had in the recording. Only an id that `is_a_name`, and no count or
    /// selector, vouches for an element whose name has changed altogether.
    fn may_be(&self, spot: &Spot, recorded: &Outline, is_a_name: bool) -> bool {
        let (name, own) = (folded(&spot.name), folded(&self.name));
        let is_akin =
            replace_words(&name, &own, "") != name || replace_words(&own, &name, "") != own;
        let is_another = || recorded.lines.iter().any(|line| folded(&line.name) == name);
        match (self.role.is_empty() && self.name.is_empty(), name == own) {
            (true, _) => true,
            (false, true) => !name.is_empty() || spot.role == self.role,
            (false, false) => {
                spot.role == self.role
                    && (is_a_name || is_akin)
                    && (name.is_empty() || !is_another())
            }
        }
    }
}

/// Whether other texts stand between each two. Neighbours say nothing of twins that are side by side.
fn are_apart(page: &Outline, spots: &[Spot]) -> bool {
    let lines: Vec<_> = spots.iter().filter_map(|spot| spot.line).collect();
    let has_text = |pair: &[usize]| {
        (page.lines[pair[0]].end..pair[1]).any(|it| !page.lines[it].name.is_empty())
    };
    lines.len() == spots.len() && lines.windows(2).all(has_text)
}
