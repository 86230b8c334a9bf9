//! Importers, on small runs in each format.
