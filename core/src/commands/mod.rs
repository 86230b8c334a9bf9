//! The commands, and their table. A command's file holds its parameters, its result and its handler;
//! parsing, help, schemas, MCP tools, typed methods and the reference all come from its row.

#[macro_use]
mod rows;
mod prelude;

pub(crate) mod act {
    pub mod batch;
    pub mod check;
    pub mod click;
    pub mod dialog;
    pub mod drag;
    pub mod fill;
    pub mod focus;
    pub mod hover;
    pub mod press;
    pub mod scroll;
    pub mod select;
    pub mod tap;
    pub mod type_text;
    pub mod upload;
}
pub(crate) mod evaluate {
    pub mod record;
    pub mod rerun;
}
pub(crate) mod navigate {
    pub mod history;
    pub mod open;
    pub mod tab;
    pub mod viewport;
}
pub(crate) mod read {
    pub mod annotate;
    pub mod eval;
    pub mod get;
    pub mod logs;
    pub mod pdf;
    pub mod screenshot;
    pub mod snapshot;
    pub mod wait;
    pub mod whole_page;
}
pub(crate) mod session {
    pub mod blank_tab;
    pub mod cookie;
    pub mod state;
    pub mod state_file;
    pub mod status;
    pub mod stop;
}
pub(crate) mod shell {
    pub mod act;
    pub mod cat;
    pub mod columns;
    pub mod directory;
    pub mod extract;
    pub mod list;
    pub mod page;
    pub mod paging;
    pub mod session;
    pub mod url_rules;
    pub mod visit;
}
pub(crate) mod world {
    pub mod clipboard;
    pub mod cookies;
    pub mod devices;
    pub mod emulate;
    pub mod route;
    pub mod storage;
    pub mod traffic;
}

use tabhand_base::{
    Result,
    ports::{BoxFuture, Clock},
};

pub(crate) use self::rows::{Entry, Schemas};
use self::session::status::SessionStatus;
use crate::record::Recorder;

/// What a command may ask of the session that runs it.
pub(crate) trait SessionAccess: Sync {
    fn name(&self) -> &str;
    fn clock(&self) -> &dyn Clock;
    fn recorder(&self) -> &Recorder;
    fn status(&self) -> BoxFuture<'_, SessionStatus>;
    /// Closes the browser, and says whether there was one.
    fn close(&self) -> BoxFuture<'_, Result<bool>>;
}

// A row reads `"name" (positionals) group::file Parameters, Group, Effect [Tags] => handler`. The
// parameters that aren't positionals are flags. After the handler may come, in this order:
// - `check f`: refuses bad parameters when the command is made, so that no browser is started;
// - `takes f`: the time that the command was asked to take, on top of its timeout;
// - `idle f`: the handler for a session with no browser, which is then not started.
commands! {
    page {
        "open" ("url") navigate::open Open, Navigate, Acts [Leaves, Starts] => open;
        "back" () navigate::history Back, Navigate, Acts => back;
        "forward" () navigate::history Forward, Navigate, Acts => forward;
        "reload" () navigate::history Reload, Navigate, Acts => reload;
        "tab new" ("url") navigate::tab TabNew, Navigate, Acts [Leaves] => tab_new;
        "tab list" () navigate::tab TabList, Navigate, Reads => tab_list;
        "tab switch" ("tab") navigate::tab TabSwitch, Navigate, Acts => tab_switch;
        "tab close" ("tab") navigate::tab TabClose, Navigate, Acts => tab_close;
        "viewport" ("width", "height") navigate::viewport Viewport, Navigate, Acts => viewport;

        "snapshot" ("selector") read::snapshot TakeSnapshot, Read, Looks => snapshot;
        "diff" () read::snapshot TakeDiff, Read, Looks => diff;
        "get" ("what", "selector") read::get Get, Read, Reads => get;
        "is" ("check", "selector") read::get Is, Read, Reads => is;
        "eval" ("expression") read::eval Eval, Read, Runs [Private] => eval;
        "screenshot" () read::screenshot Screenshot, Read, Reads => screenshot;
        "wait" ("type", "arg") read::wait Wait, Read, Looks => wait, takes wait_time;
        "console" () read::logs Console, Read, Reads => console;
        "network" ("action") read::logs Network, Read, Reads => network;
        "network show" () world::traffic NetworkShow, Read, Looks [Rare] => network_show;
        "network har" () world::traffic NetworkHar, Session, Runs [NeedsFiles, Rare, Saves] => network_har;
        "pdf" ("path") read::pdf Pdf, Session, Runs [NeedsFiles, Rare, Saves] => pdf;

        "click" ("selector") act::click Click, Act, Acts => click;
        "tap" ("selector") act::tap Tap, Act, Acts [Rare] => tap;
        "hover" ("selector") act::hover Hover, Act, Acts => hover;
        "focus" ("selector") act::focus Focus, Act, Acts => focus;
        "fill" ("selector", "value") act::fill Fill, Act, Acts [Enters("value"), Private] => fill;
        "type" ("text") act::type_text Type, Act, Acts [Enters("text"), Private] => type_text, takes typing_time;
        "press" | "key" ("key") act::press Press, Act, Acts [Enters("key"), Private] => press;
        "select" ("selector", "value") act::select Select, Act, Acts => select;
        "check" ("selector") act::check Check, Act, Acts => check;
        "uncheck" ("selector") act::check Uncheck, Act, Acts => uncheck;
        "upload" ("selector", "file") act::upload Upload, Act, Acts [NeedsFiles] => upload;
        "scroll" ("direction", "selector") act::scroll Scroll, Act, Acts => scroll;
        "drag" ("from", "to") act::drag Drag, Act, Acts => drag, check check_drag, takes drag_time;
        "mouse click" ("x", "y") act::click MouseClick, Act, Acts => mouse_click;
        "mouse hover" ("x", "y") act::hover MouseHover, Act, Acts => mouse_hover;
        "mouse scroll" ("x", "y", "deltaX", "deltaY") act::scroll MouseScroll, Act, Acts => mouse_scroll;
        "mouse drag" ("fromX", "fromY", "toX", "toY") act::drag MouseDrag, Act, Acts => mouse_drag, takes mouse_drag_time;
        "dialog accept" ("text") act::dialog DialogAccept, Act, Acts [Enters("text"), Private] => dialog_accept;
        "dialog dismiss" () act::dialog DialogDismiss, Act, Acts => dialog_dismiss;
        "batch" ("steps") act::batch Batch, Act, Runs [Compound, Private, Unrecorded] => batch, takes batch_time;

        "fs ls" ("path") shell::list FsLs, Shell, Looks => ls;
        "fs cd" ("path") shell::directory FsCd, Shell, Reads => cd;
        "fs pwd" () shell::directory FsPwd, Shell, Reads => pwd;
        "fs cat" ("path") shell::cat FsCat, Shell, Looks => cat;
        "fs grep" ("pattern", "path") shell::list FsGrep, Shell, Looks => grep;
        "fs find" ("pattern", "path") shell::list FsFind, Shell, Looks => find;
        "fs tree" ("path") shell::list FsTree, Shell, Looks => tree;
        "fs table" ("path") shell::extract FsTable, Shell, Looks => table;
        "fs links" ("path") shell::extract FsLinks, Shell, Looks => links;
        "page open" ("url") shell::page PageOpen, Shell, Acts [Leaves, Starts] => page_open, check check_url;
        "page reload" () shell::page PageReload, Shell, Acts => page_reload;
        "page back" () shell::page PageBack, Shell, Acts => page_back;
        "page forward" () shell::page PageForward, Shell, Acts => page_forward;
        "page info" () shell::page PageInfo, Shell, Reads => page_info;
        "act click" ("path") shell::act ActClick, Shell, Acts => act_click;
        "act type" ("path", "text") shell::act ActType, Shell, Acts [Enters("text"), Private] => act_type, takes act_type_time;
        "session status" () shell::session ShellStatus, Shell, Reads [Unrecorded] => shell_status, idle idle_status;
        "session daemon-start" () shell::session DaemonStart, Shell, Runs [Starts] => daemon_start;

        "route add" ("pattern") world::route RouteAdd, Session, Runs [Harness, Rare] => route_add, check check_route;
        "route list" () world::route RouteList, Session, Reads [Rare] => route_list;
        "route clear" ("pattern") world::route RouteClear, Session, Runs [Harness, Rare] => route_clear;
        "emulate" () world::emulate Emulate, Session, Acts [Rare] => emulate, check check_emulate;
        "cookies list" () world::cookies CookiesList, Session, Reads [Rare] => cookies_list;
        "cookies set" ("name", "value") world::cookies CookiesSet, Session, Runs [Enters("value"), Harness, Private, Rare] => cookies_set;
        "cookies clear" () world::cookies CookiesClear, Session, Runs [Rare] => cookies_clear;
        "storage list" () world::storage StorageList, Session, Reads [Rare] => storage_list;
        "storage set" ("key", "value") world::storage StorageSet, Session, Runs [Enters("value"), Harness, Private, Rare] => storage_set;
        "storage clear" ("key") world::storage StorageClear, Session, Runs [Rare] => storage_clear;
        "clipboard read" () world::clipboard ClipboardRead, Session, Reads [Rare] => clipboard_read;
        "clipboard write" ("text") world::clipboard ClipboardWrite, Session, Runs [Enters("text"), Private, Rare] => clipboard_write;
        "state save" ("path") session::state StateSave, Session, Runs [NeedsFiles, Saves] => state_save;
        "state load" ("path") session::state StateLoad, Session, Runs [NeedsFiles] => state_load;

        "record start" ("path") evaluate::record RecordStart, Evaluate, Runs [Harness, Unrecorded] => record_start, idle start_idle;
        "record stop" () evaluate::record RecordStop, Evaluate, Runs [Harness, Unrecorded] => record_stop, idle stop_idle;
        "rerun" ("path") evaluate::rerun Rerun, Evaluate, Runs [Compound, Harness, NeedsFiles, Private, Rare, Starts, Unrecorded] => rerun, takes rerun_time;
    }
    session {
        "status" () session::status Status, Session, Reads => status;
        "stop" () session::stop Stop, Session, Runs => stop;
        "session daemon-stop" () shell::session DaemonStop, Shell, Runs => daemon_stop;
    }
}
