//! Reads a crate's modules, and the paths written in each. Test code is left out.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    Attribute, Expr, ExprLit, Item, Lit, Meta, Token, UseTree, punctuated::Punctuated, visit::Visit,
};

use crate::Result;

/// The names between the `::` of a path.
pub type Segments = Vec<String>;

/// Each module by its path from the crate's root.
pub type Modules = BTreeMap<Segments, Module>;

#[derive(Default)]
pub struct Module {
    /// The items that it defines, other than modules.
    pub items: BTreeSet<String>,
    /// Each name that a `use` brings in, and its path.
    pub imports: Vec<(String, Segments)>,
    /// The path of each `use …::*`.
    pub globs: Vec<Segments>,
    /// The paths among those that a `pub use` of any reach offers to other modules.
    pub exported: BTreeSet<Segments>,
    /// The paths in its types, expressions and macros.
    pub mentions: BTreeSet<Segments>,
}

pub fn read(root: &Path) -> Result<Modules> {
    let mut modules = Modules::new();
    read_file(root, &root.with_file_name(""), &[], &mut modules)?;
    Ok(modules)
}

/// `folder` holds the files of the module's children.
fn read_file(file: &Path, folder: &Path, path: &[String], modules: &mut Modules) -> Result<()> {
    let failure = |cause: String| format!("{}: {cause}", file.display());
    let source = fs::read_to_string(file).map_err(|error| failure(error.to_string()))?;
    let parsed = syn::parse_file(&source).map_err(|error| failure(error.to_string()))?;
    read_items(&parsed.items, file, folder, path, modules)
}

fn read_items(
    items: &[Item],
    file: &Path,
    folder: &Path,
    path: &[String],
    modules: &mut Modules,
) -> Result<()> {
    modules.entry(path.to_vec()).or_default();
    for item in items {
        let (attributes, name) = attributes_and_name(item);
        if attributes.iter().any(is_for_tests) {
            continue;
        }
        let Item::Mod(child) = item else {
            let module = modules.entry(path.to_vec()).or_default();
            module.items.extend(name.map(ToString::to_string));
            module.visit_item(item);
            continue;
        };
        let name = child.ident.to_string();
        let (folder, path) = (folder.join(&name), [path, &[name]].concat());
        let mut files: Vec<_> =
            attributes.iter().flat_map(path_attributes).map(|it| file.with_file_name(it)).collect();
        let beside = folder.with_extension("rs");
        if let Some((_, items)) = &child.content {
            read_items(items, file, &folder, &path, modules)?;
        } else if files.is_empty() && beside.exists() {
            read_file(&beside, &folder, &path, modules)?;
        } else if files.is_empty() {
            files.push(folder.join("mod.rs"));
        }
        for file in files {
            read_file(&file, &file.with_file_name(""), &path, modules)?;
        }
    }
    Ok(())
}

fn attributes_and_name(item: &Item) -> (&[Attribute], Option<&syn::Ident>) {
    match item {
        Item::Const(it) => (&it.attrs, Some(&it.ident)),
        Item::Enum(it) => (&it.attrs, Some(&it.ident)),
        Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
        Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
        Item::Static(it) => (&it.attrs, Some(&it.ident)),
        Item::Struct(it) => (&it.attrs, Some(&it.ident)),
        Item::Trait(it) => (&it.attrs, Some(&it.ident)),
        Item::Type(it) => (&it.attrs, Some(&it.ident)),
        Item::Impl(it) => (&it.attrs, None),
        Item::Mod(it) => (&it.attrs, None),
        Item::Use(it) => (&it.attrs, None),
        _ => (&[], None),
    }
}

fn is_for_tests(attribute: &Attribute) -> bool {
    let Meta::List(list) = &attribute.meta else { return false };
    let condition = list.tokens.to_string().replace(' ', "");
    list.path.is_ident("cfg")
        && (["test", "any(test,fuzzing)"].contains(&&*condition)
            || condition.starts_with("all(test,"))
}

/// The files that `#[path = …]` or `#[cfg_attr(…, path = …)]` names. A module that has one for each
/// platform is read as all of them together.
fn path_attributes(attribute: &Attribute) -> Vec<String> {
    let inner = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    let path = |meta: Meta| {
        let pair = meta.require_name_value().ok().filter(|it| it.path.is_ident("path"))?;
        let Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) = &pair.value else { return None };
        Some(path.value())
    };
    inner.into_iter().flatten().chain([attribute.meta.clone()]).filter_map(path).collect()
}

impl Module {
    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let joined = |name: &syn::Ident| match name == "self" && !prefix.is_empty() {
            true => prefix.to_vec(),
            false => [prefix, &[name.to_string()]].concat(),
        };
        match tree {
            UseTree::Path(it) => self.add_use(&joined(&it.ident), &it.tree),
            UseTree::Group(it) => it.items.iter().for_each(|tree| self.add_use(prefix, tree)),
            UseTree::Glob(_) => self.globs.push(prefix.to_vec()),
            UseTree::Rename(it) => self.imports.push((it.rename.to_string(), joined(&it.ident))),
            UseTree::Name(it) => {
                let path = joined(&it.ident);
                self.imports.push((path[path.len() - 1].clone(), path));
            }
        }
    }

    /// A macro's arguments have no grammar, so any names joined by `::` are taken for a path.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let (mut paths, mut colons) = (Vec::<Segments>::new(), 0);
        for token in tokens {
            match (&token, paths.last_mut()) {
                (TokenTree::Ident(name), Some(path)) if colons == 2 => path.push(name.to_string()),
                (TokenTree::Ident(name), _) => paths.push(vec![name.to_string()]),
                (TokenTree::Group(group), _) => self.add_tokens(group.stream()),
                _ => {}
            }
            let is_colon = matches!(token, TokenTree::Punct(it) if it.as_char() == ':');
            colons = if is_colon { colons + 1 } else { 0 };
        }
        self.mentions.extend(paths);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let (imports, globs) = (self.imports.len(), self.globs.len());
        self.add_use(&[], &item.tree);
        if !matches!(item.vis, syn::Visibility::Inherited) {
            let imported = self.imports[imports..].iter().map(|(_, path)| path);
            self.exported.extend(imported.chain(&self.globs[globs..]).cloned());
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.insert(path.segments.iter().map(|it| it.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.add_tokens(tokens.clone());
    }
}
