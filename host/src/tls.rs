//! TLS settings, shared by HTTP and WebSocket clients.

use std::sync::{Arc, OnceLock};

use rustls::{ClientConfig, RootCertStore, crypto::ring};
use rustls_platform_verifier::BuilderVerifierExt;

/// Settings that trust what the system trusts, or nothing if the link is not `secure`: reading
/// the system's certificates is slow, and fails where there are none.
pub(crate) fn config(secure: bool) -> Result<ClientConfig, rustls::Error> {
    static TRUSTING: OnceLock<Result<ClientConfig, rustls::Error>> = OnceLock::new();
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
    let provider = Arc::new(ring::default_provider());
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    if secure {
        TRUSTING.get_or_init(|| Ok(builder.with_platform_verifier()?.with_no_client_auth())).clone()
    } else {
        Ok(builder.with_root_certificates(RootCertStore::empty()).with_no_client_auth())
    }
}
