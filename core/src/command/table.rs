//! The command table: one row a command.
//!
//! A row reads `"name" (positionals) Definition -> Result, Group, Effect => handler`. Fields of
//! the definition that aren't positionals are flags.

use tabhand_snapshot::Snapshot;

use super::{
    act::*, listings::*, navigate::*, read::*, record::*, results::*, session::*, shell::*,
    state::*,
};
use crate::browser::{handlers as page, shell};

commands! {
    page {
        "open" ("url") Open -> Navigated, Navigate, Acts => page::open;
        "back" () Back -> Navigated, Navigate, Acts => page::back;
        "forward" () Forward -> Navigated, Navigate, Acts => page::forward;
        "reload" () Reload -> Navigated, Navigate, Acts => page::reload;
        "tab new" ("url") TabNew -> TabOpened, Navigate, Acts => page::tab_new;
        "tab list" () TabList -> Tabs, Navigate, Reads => page::tab_list;
        "tab switch" ("tab") TabSwitch -> TabSwitched, Navigate, Acts => page::tab_switch;
        "tab close" ("tab") TabClose -> TabClosed, Navigate, Acts => page::tab_close;
        "viewport" ("width", "height") Viewport -> Resized, Navigate, Acts => page::viewport;

        "snapshot" ("selector") TakeSnapshot -> Snapshot, Read, Looks => page::snapshot;
        "diff" () TakeDiff -> Effects, Read, Looks => page::diff;
        "get" ("what", "selector") Get -> Got, Read, Reads => page::get;
        "is" ("check", "selector") Is -> Got, Read, Reads => page::is;
        "eval" ("expression") Eval -> Evaluated, Read, Runs => page::eval;
        "screenshot" () Screenshot -> Picture, Read, Reads => page::screenshot;
        "wait" ("type", "arg") Wait -> Waited, Read, Looks => page::wait;
        "console" () Console -> Messages, Read, Reads => page::console;
        "network" ("action") Network -> Requests, Read, Reads => page::network;

        "click" ("selector") Click -> Clicked, Act, Acts => page::click;
        "hover" ("selector") Hover -> Hovered, Act, Acts => page::hover;
        "fill" ("selector", "value") Fill -> Filled, Act, Acts => page::fill;
        "type" ("text") Type -> Typed, Act, Acts => page::type_text;
        "press" | "key" ("key") Press -> Pressed, Act, Acts => page::press;
        "select" ("selector", "value") Select -> Selected, Act, Acts => page::select;
        "check" ("selector") Check -> Checked, Act, Acts => page::check;
        "uncheck" ("selector") Uncheck -> Checked, Act, Acts => page::uncheck;
        "upload" ("selector", "file") Upload -> Uploaded, Act, Acts => page::upload;
        "scroll" ("direction", "selector") Scroll -> Scrolled, Act, Acts => page::scroll;
        "drag" ("from", "to") Drag -> Dragged, Act, Acts => page::drag;
        "mouse click" ("x", "y") MouseClick -> Clicked, Act, Acts => page::mouse_click;
        "mouse hover" ("x", "y") MouseHover -> Hovered, Act, Acts => page::mouse_hover;
        "mouse scroll" ("x", "y", "deltaX", "deltaY") MouseScroll -> Scrolled, Act, Acts => page::mouse_scroll;
        "mouse drag" ("fromX", "fromY", "toX", "toY") MouseDrag -> Dragged, Act, Acts => page::mouse_drag;
        "dialog accept" ("text") DialogAccept -> Effects, Act, Acts => page::dialog_accept;
        "dialog dismiss" () DialogDismiss -> Effects, Act, Acts => page::dialog_dismiss;
        "batch" ("steps") Batch -> Batched, Act, Runs => page::batch;

        "fs ls" ("path") FsLs -> Listing, Shell, Looks => shell::ls;
        "fs cd" ("path") FsCd -> WorkingDirectory, Shell, Reads => shell::cd;
        "fs pwd" () FsPwd -> WorkingDirectory, Shell, Reads => shell::pwd;
        "fs cat" ("path") FsCat -> Contents, Shell, Looks => shell::cat;
        "fs grep" ("pattern", "path") FsGrep -> PathMatches, Shell, Looks => shell::grep;
        "fs find" ("pattern", "path") FsFind -> PathMatches, Shell, Looks => shell::find;
        "fs tree" ("path") FsTree -> Listing, Shell, Looks => shell::tree;
        "fs table" ("path") FsTable -> TableText, Shell, Looks => shell::table;
        "fs links" ("path") FsLinks -> PageLinks, Shell, Looks => shell::links;
        "page open" ("url") PageOpen -> Navigated, Shell, Acts => shell::page_open;
        "page reload" () PageReload -> Navigated, Shell, Acts => shell::page_reload;
        "page back" () PageBack -> Navigated, Shell, Acts => shell::page_back;
        "page forward" () PageForward -> Navigated, Shell, Acts => shell::page_forward;
        "page info" () PageInfo -> PageSummary, Shell, Reads => shell::page_info;
        "act click" ("path") ActClick -> Clicked, Shell, Acts => shell::act_click;
        "act type" ("path", "text") ActType -> Typed, Shell, Acts => shell::act_type;
        "session status" () ShellStatus -> ShellState, Shell, Reads => shell::status;
        "session daemon-start" () DaemonStart -> DaemonState, Shell, Runs => shell::daemon_start;

        "state save" ("path") StateSave -> StateSummary, Session, Runs => page::state_save;
        "state load" ("path") StateLoad -> StateSummary, Session, Runs => page::state_load;

        "record start" ("path") RecordStart -> Recorded, Evaluate, Runs => page::record_start;
        "record stop" () RecordStop -> Recorded, Evaluate, Runs => page::record_stop;
    }
    session {
        "status" () Status -> SessionStatus, Session, Reads;
        "stop" () Stop -> Stopped, Session, Runs;
        "session daemon-stop" () DaemonStop -> DaemonState, Shell, Runs;
    }
}
