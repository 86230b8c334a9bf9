//! The driver on real Chromium. Tests assert on what the page itself saw wherever they can.

mod aiming;
mod annotating;
mod arrival;
mod cheating;
mod combo_boxes;
mod diffs;
mod docs;
mod effects;
mod fields;
mod forms;
mod frames;
mod grading;
mod hangs;
mod input;
mod isolated;
mod judges;
mod kept_tree;
mod large_pictures;
mod line_layout;
mod mac_keys;
mod naming_targets;
mod navigation;
mod nested_targets;
mod out_of_sight;
mod passwords;
mod prompts;
mod reading;
mod recorded_faults;
mod reused_rows;
mod roles_and_names;
mod round_trips;
mod seeing;
mod served;
mod shell;
mod shell_gate;
mod shell_paths;
mod shifting;
mod sliders;
mod stuck;
mod tabs;
mod typing;
mod uploads;
mod whole_pictures;
mod whole_text;
mod world;

/// Asserts that `text` holds `part`, and shows both if not.
#[macro_export]
macro_rules! assert_has {
    ($text:expr, $part:expr) => {{
        let (text, part) = (&$text, &$part);
        assert!(text.contains(&part[..]), "{part:?} is not in:\n{text}");
    }};
}
