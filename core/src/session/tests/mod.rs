//! Sessions on virtual time, over the real Browserbase provider and a made-up service.

mod cloud;
mod scenarios;
mod simulation;
mod world;
