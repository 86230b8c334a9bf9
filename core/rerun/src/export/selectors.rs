//! tabhand's own targets for recorded elements.

use crate::{
    Outline,
    outline::folded,
    target::{By, Place, Target, Way, attribute_selector},
    variation::{Piece, lasting, pieces},
};

/// A text in a `role=` or `text=` target.
pub(super) fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        tabhand_base::typed::comparable(text).replace('\\', r"\\").replace('"', "\\\"")
    )
}

/// XPath has no escapes, so a text with both kinds of quote is put together from parts.
pub(super) fn xpath_text(text: &str) -> String {
    match (text.contains('"'), text.contains('\'')) {
        (false, _) => format!("\"{text}\""),
        (true, false) => format!("'{text}'"),
        (true, true) => format!("concat(\"{}\")", text.replace('"', "\", '\"', \"")),
    }
}

pub(super) fn of(target: &Target, page: &Outline) -> Option<String> {
    // A name that changes by the day is the last choice, and a role says more to a reader than an id.
    let rank = |way: &&Way| match &way.by {
        By::Role { name, .. } if lasting(name).is_some() => 2,
        By::Role { .. } if !way.is_last_resort => 0,
        _ => 1,
    };
    let mut ways: Vec<_> = target.ways.iter().filter(|way| !way.is_tie_break).collect();
    ways.sort_by_key(rank);
    Some(ways.into_iter().find_map(|way| spelt(way, target, page))? + &target.rest)
}

fn spelt(way: &Way, target: &Target, page: &Outline) -> Option<String> {
    let by_role = |role: &str, name: &str| match name.is_empty() {
        true => format!("role={role}"),
        false => format!("role={role}[name={}]", quoted(name)),
    };
    let own = match &way.by {
        By::Role { role, name } if name.is_empty() => format!("role={role}[name=\"\"]"),
        By::Role { role, name } if target.has_new_id => {
            let fixed = pieces(name, "")
                .into_iter()
                .filter_map(|it| if let Piece::Fixed(text) = it { Some(text) } else { None });
            format!("role={role}[has-text={}]", quoted(fixed.max_by_key(|it| it.len())?))
        }
        By::Role { role, name } => by_role(role, name),
        By::Text { text } => format!("text={}", quoted(text)),
        By::TestId { attribute, value } | By::Attribute { attribute, value } => {
            attribute_selector(attribute, value)
        }
        By::Selector { selector } => return Some(selector.clone()),
        By::Wording { .. } | By::Label { .. } | By::Hint { .. } | By::Position { .. } => {
            return None;
        }
    };
    let has_text = |text: &String| format!("[has-text={}]", quoted(text));
    let is_part = |text: &String| {
        page.lines
            .iter()
            .map(|it| folded(&it.name))
            .any(|it| it != folded(text) && it.contains(&folded(text)))
    };
    // The innermost box that has the texts, and an element of the target's kind.
    let in_box = |texts: &[String]| {
        let tag = match (target.tag.split(':').next().unwrap_or_default(), &*target.role) {
            ("", "link") => "a",
            ("", role) if tabhand_snapshot::role::is_field(role) || role == "checkbox" => "input",
            ("", _) => "button",
            (tag, _) => tag,
        };
        let has = |text: &String| format!("[.//text()[normalize-space()={}]]", xpath_text(text));
        let written = texts.iter().filter(|it| page.field_holding(it).is_none()).map(has);
        let fits =
            format!("*{}[.//*[local-name()={}]]", written.collect::<String>(), xpath_text(tag));
        // XPath doesn't see a field's value, so the way leads up from the field.
        match texts.iter().find_map(|text| Some((page.field_holding(text)?, text))) {
            Some((field, text)) => {
                format!("role={}{} >> xpath=ancestor::{fits}[1]", field.role, has_text(text))
            }
            None => format!("xpath=(.//{fits})[last()]"),
        }
    };
    let is_namesake = |it: &&crate::outline::Line| {
        it.role == target.role && folded(&it.name) == folded(&target.name)
    };
    let is_alone = !target.role.is_empty() && page.lines.iter().filter(is_namesake).count() < 2;
    let mut steps = Vec::new();
    for place in way.within.iter().rev() {
        match place {
            Place::Row { role, holds, .. } if *role == target.role => {
                return Some(
                    [
                        steps,
                        vec![format!(
                            "role={role}{}",
                            holds.iter().map(has_text).collect::<String>()
                        )],
                    ]
                    .concat()
                    .join(" >> "),
                );
            }
            Place::Row { holds, .. } if holds.iter().any(is_part) => steps.push(in_box(holds)),
            Place::Row { role, holds, .. } => {
                steps.push(format!("role={role}{}", holds.iter().map(has_text).collect::<String>()))
            }
            Place::Box { holds, .. } => steps.push(in_box(holds)),
            Place::Under { .. } if is_alone => {}
            Place::Beside { text, .. } | Place::Under { text } => {
                steps.push(in_box(std::slice::from_ref(text)))
            }
            Place::Section { role, .. }
                if is_alone && (role != "main" || !["button", "link"].contains(&&*target.role)) => {
            }
            Place::Section { role, name } => {
                steps.push(by_role(role, if lasting(name).is_some() { "" } else { name }))
            }
            Place::Without { .. } | Place::With { .. } => return None,
        }
    }
    steps.push(own);
    // CSS and XPath reach into frames and shadow roots only after a scope.
    let is_framed = target
        .line
        .is_some_and(|line| page.ancestry(line).skip(1).any(|it| page.lines[it].role == "iframe"));
    let needs_scope = !["role=", "text="].iter().any(|it| steps[0].starts_with(it)) && is_framed;
    Some(if needs_scope { "html >> " } else { "" }.to_owned() + &steps.join(" >> "))
}

/// A target for the whole text that the element's row goes by. `has-text` alone would also take a
/// row that has it as a part.
pub(super) fn row_text(target: &Target, page: &Outline) -> Option<String> {
    let text = target.ways.first()?.within.iter().find_map(|place| match place {
        Place::Row { holds, .. } => holds.first(),
        _ => None,
    })?;
    let is_whole = |at: usize| {
        page.lines[at].name == *text && page.lines[at].role != "text" && page.is_wording(at)
    };
    (0..page.lines.len()).any(is_whole).then(|| format!("text={}", quoted(text)))
}
