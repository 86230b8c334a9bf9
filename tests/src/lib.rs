//! Support for the tests that run on real Chromium.
