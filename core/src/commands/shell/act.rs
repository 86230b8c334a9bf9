//! The `act` commands: `cli-anything-browser`'s names for `click` and `type`.

use tabhand_snapshot::path::as_target;

use crate::commands::{
    act::{
        click::{Click, Clicked, click},
        type_text::{Type, Typed, type_text},
    },
    prelude::*,
};

definitions! {
    /// Click the element at a path.
    #[schemars(extend("x-stands-for" = "click"))]
    struct ActClick {
        /// A path, which may be relative, or a ref.
        path: String,
    }

    /// Focus the element at a path and type into it. What it holds is kept.
    #[schemars(extend("x-stands-for" = "type"))]
    struct ActType {
        /// A path, which may be relative, or a ref.
        path: String,
        /// The text.
        text: String,
    }
}

pub(crate) async fn act_click(turn: &mut Turn<'_>, call: ActClick) -> Result<Clicked> {
    let selector = as_target(&call.path);
    let call = Click { selector, button: None, click_count: None, modifiers: None, position: None };
    click(turn, call).await
}

pub(crate) async fn act_type(turn: &mut Turn<'_>, call: ActType) -> Result<Typed> {
    let selector = Some(as_target(&call.path));
    type_text(turn, Type { text: call.text, selector, delay: None, mistakes: None }).await
}

pub(crate) fn act_type_time(call: &ActType, limits: &Limits) -> Duration {
    limits.pacing(call.text.len(), None)
}
