//! Finds sibling modules that import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    modules::{Modules, Segments},
    names::Resolver,
};

/// For each module, the siblings that it or a module inside it uses, each with an example.
type Graph = BTreeMap<Segments, BTreeMap<Segments, String>>;

/// One fault for each group of modules that can all reach each other, with the uses among them.
pub fn faults(name: &str, modules: &Modules) -> Vec<String> {
    let graph = graph(modules);
    let reach: BTreeMap<_, _> = graph.keys().map(|it| (it, reachable(&graph, it))).collect();
    let mut groups = BTreeSet::new();
    for (module, reached) in &reach {
        let leads_back =
            |other: &&&Segments| reach.get(*other).is_some_and(|it| it.contains(module));
        groups.insert(reached.iter().filter(leads_back).copied().collect::<Vec<_>>());
    }
    let describe = |group: Vec<&Segments>| {
        let mut fault = format!("{name}: these modules import each other in a circle");
        for from in &group {
            for (to, example) in graph[*from].iter().filter(|(to, _)| group.contains(to)) {
                fault += &format!("\n  {} -> {} ({example})", from.join("::"), to.join("::"));
            }
        }
        fault
    };
    groups.into_iter().filter(|group| !group.is_empty()).map(describe).collect()
}

fn graph(modules: &Modules) -> Graph {
    let mut graph = Graph::new();
    for (from, module) in modules {
        let imports = module.imports.iter().map(|(_, path)| path).chain(&module.globs);
        for path in imports.chain(&module.mentions) {
            let reached = Resolver::modules_behind(modules, from, path);
            // A lone name that is spelled like a module is a variable or a function.
            if path.len() == 1 && reached.iter().any(|to| to.ends_with(path)) {
                continue;
            }
            for to in reached {
                // Where the two paths part, they name siblings. A parent and its child never part.
                if let Some(at) = from.iter().zip(&to).position(|(from, to)| from != to) {
                    let uses = graph.entry(from[..=at].to_vec()).or_default();
                    let example = || format!("{} uses {}", from.join("::"), path.join("::"));
                    uses.entry(to[..=at].to_vec()).or_insert_with(example);
                }
            }
        }
    }
    graph
}

fn reachable<'a>(graph: &'a Graph, start: &'a Segments) -> BTreeSet<&'a Segments> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(module) = pending.pop() {
        let used = graph.get(module).into_iter().flat_map(BTreeMap::keys);
        pending.extend(used.filter(|used| reached.insert(*used)));
    }
    reached
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The faults of a crate in which `a`, a file of its own, uses `b`.
    fn faults_with(rest: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.rs"), "use crate::b::B; pub struct A; pub fn f() {}")
            .unwrap();
        fs::write(folder.path().join("lib.rs"), format!("mod a; {rest}")).unwrap();
        faults("it", &crate::modules::read(&folder.path().join("lib.rs")).unwrap()).concat()
    }

    #[test]
    fn a_circle_is_found_however_it_is_written() {
        for (rest, edge) in [
            ("mod b { use crate::a::A; }", "b -> a"),
            ("mod b { use super::{a::{self}}; }", "b -> a"),
            ("mod b { use crate::a::*; }", "b -> a"),
            ("mod b { fn g() { super::a::f() } }", "b -> a"),
            ("mod b { fn g() { println!(\"{:?}\", crate::a::f()) } }", "b -> a"),
            ("mod b { mod inner { type T = Vec<crate::a::A>; } }", "b -> a"),
            ("mod b { #[cfg(not(test))] use crate::a::A; }", "b -> a"),
            ("use a::A as Renamed; mod b { use super::Renamed; }", "b -> a"),
            ("use a::*; mod b { use crate::A; }", "b -> a"),
            ("use a::A; mod b { use super::*; struct B(A); }", "b -> a"),
            ("mod b { use crate::c::C; } mod c { use crate::a::A; }", "c -> a"),
            ("mod b { mod x { use super::y::Y; } mod y { use crate::b::x::X; } }", "b::y -> b::x"),
        ] {
            assert!(faults_with(rest).contains(edge), "{rest}: {}", faults_with(rest));
        }
    }

    #[test]
    fn a_parents_own_items_and_test_code_make_no_circle() {
        for rest in [
            "use a::A; struct Own(A); mod b { use super::Own; }",
            "use a::*; struct Own; mod b { use super::*; fn g(a: Own) { drop(a) } }",
            "mod b { #[cfg(test)] mod tests { use crate::a::A; } }",
            "use {c::*, d::*}; struct Own; mod b { pub struct B; } mod c { use crate::{b::B, e}; } \
             mod d { pub struct B; } mod e { use crate::B; }",
            "mod b { mod a {} use a::A; use std::a::A; }",
        ] {
            assert_eq!(faults_with(rest), "", "{rest}");
        }
    }
}
