//! What the host gives the core. The core holds no lock while it calls a port, so a port may
//! answer before it returns.

pub use tabhand_base::ports::{
    BoxFuture, Clock, Downloads, Files, Finished, Folder, Http, HttpFailure, HttpRequest,
    HttpResponse, Ocr, Retry, Runner, SavedFile, Scaler, Store, UploadFile, UploadSource,
};
pub use tabhand_driver::cdp::{Inbox, Transport};

pub use crate::session::{Dialer, Link, Provider, Refusal};
