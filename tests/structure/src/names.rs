//! Follows a path through imports and re-exports to the modules that it depends on.

use std::collections::BTreeSet;

use crate::modules::{Modules, Segments};

/// Where a name leads.
enum Found {
    Module(Segments),
    Item,
}

pub struct Resolver<'a> {
    modules: &'a Modules,
    /// The names being looked up, each with its module. Imports may lead back to one of them.
    open: Vec<(Segments, String)>,
    reached: Vec<Segments>,
}

impl<'a> Resolver<'a> {
    /// Every module that `path`, written in the module `from`, names or is re-exported from.
    pub fn modules_behind(
        modules: &'a Modules,
        from: &[String],
        path: &[String],
    ) -> BTreeSet<Segments> {
        let mut resolver = Self { modules, open: Vec::new(), reached: Vec::new() };
        resolver.follow(from, path);
        resolver.reached.into_iter().collect()
    }

    /// `None` if the path begins with a name that the crate doesn't have.
    fn follow(&mut self, from: &[String], path: &[String]) -> Option<Found> {
        let mut module = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ => match self.look_up(from, &module, name) {
                    Some(Found::Module(inner)) => module = inner,
                    None if index == 0 => return None,
                    _ => return Some(Found::Item),
                },
            }
            self.reached.push(module.clone());
        }
        Some(Found::Module(module))
    }

    fn look_up(&mut self, from: &[String], module: &[String], name: &str) -> Option<Found> {
        let key = (module.to_vec(), name.to_owned());
        if self.open.contains(&key) {
            return None;
        }
        self.open.push(key);
        let found = self.search(from, module, name);
        self.open.pop();
        found
    }

    fn search(&mut self, from: &[String], path: &[String], name: &str) -> Option<Found> {
        let (module, child) = (self.modules.get(path)?, [path, &[name.to_owned()]].concat());
        if self.modules.contains_key(&child) {
            return Some(Found::Module(child));
        }
        // A private `use` is seen only from its own module and those inside it.
        let is_seen =
            |source: &Segments| from.starts_with(path) || module.exported.contains(source);
        // There may be several, such as one for each platform.
        let imports =
            module.imports.iter().filter(|(imported, source)| imported == name && is_seen(source));
        let mut found: Vec<_> =
            imports.map(|(_, source)| self.follow(path, source).unwrap_or(Found::Item)).collect();
        if !found.is_empty() || module.items.contains(name) {
            return found.pop().or(Some(Found::Item));
        }
        for glob in module.globs.iter().filter(|glob| is_seen(glob)) {
            // A glob counts only for the names that it brings.
            let reached = self.reached.len();
            let brought = match self.follow(path, glob) {
                Some(Found::Module(source)) => self.look_up(path, &source, name),
                _ => None,
            };
            match brought {
                Some(brought) => found.push(brought),
                None => self.reached.truncate(reached),
            }
        }
        found.pop()
    }
}
