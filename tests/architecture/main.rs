//! What docs/contributing.md says of the tree is so: no files import each other in a circle, and no
//! two types share a name.

use std::collections::BTreeMap;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemEnum, ItemMod, ItemStruct, ItemTrait, ItemUse, UseTree, Visibility};

/// Each file's text, by its module's path, such as `["sim", "run"]`.
type Tree = BTreeMap<Vec<String>, String>;

fn read(folder: &Path, module: &[String], tree: &mut Tree) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = [module, std::slice::from_ref(&name)].concat();
        if path.is_dir() {
            read(&path, &inner, tree);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let own = if name == "mod" { module.to_vec() } else { inner };
            tree.insert(own, std::fs::read_to_string(path).unwrap());
        }
    }
}

fn the_workbench() -> Tree {
    let mut tree = Tree::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut tree);
    assert!(tree.len() > 100);
    tree
}

#[derive(Default)]
struct Contents {
    imports: Vec<Vec<String>>,
    public_types: Vec<String>,
}

impl Contents {
    fn of(source: &str) -> Contents {
        let mut contents = Contents::default();
        contents.visit_file(&syn::parse_file(source).unwrap());
        contents
    }

    fn add_import(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                self.add_import([path, vec![step.ident.to_string()]].concat(), &step.tree)
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_import(path.clone(), item);
                }
            }
            UseTree::Name(name) => {
                path.push(name.ident.to_string());
                self.imports.push(path);
            }
            UseTree::Rename(_) | UseTree::Glob(_) => self.imports.push(path),
        }
    }

    fn add_type(&mut self, visibility: &Visibility, name: &syn::Ident) {
        if !matches!(visibility, Visibility::Inherited) {
            self.public_types.push(name.to_string());
        }
    }
}

impl Visit<'_> for Contents {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_import(Vec::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, _inline_module: &ItemMod) {}

    fn visit_item_struct(&mut self, item: &ItemStruct) {
        self.add_type(&item.vis, &item.ident);
    }

    fn visit_item_enum(&mut self, item: &ItemEnum) {
        self.add_type(&item.vis, &item.ident);
    }

    fn visit_item_trait(&mut self, item: &ItemTrait) {
        self.add_type(&item.vis, &item.ident);
        visit::visit_item_trait(self, item);
    }
}

/// The file that an import of this module names, if it is one of the tree's.
fn imported(tree: &Tree, module: &[String], import: &[String]) -> Option<Vec<String>> {
    let mut path = module.to_vec();
    for step in import {
        match step.as_str() {
            "crate" | "followspec" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            _ => path.push(step.clone()),
        }
    }
    while !tree.contains_key(&path) {
        path.pop()?;
    }
    (path != module).then_some(path)
}

/// The files that are in a circle, or lead into one.
fn in_circles(tree: &Tree) -> Vec<String> {
    let mut imports = BTreeMap::new();
    for (module, source) in tree {
        let paths = Contents::of(source).imports;
        let files: Vec<Vec<String>> =
            paths.iter().filter_map(|import| imported(tree, module, import)).collect();
        imports.insert(module.clone(), files);
    }
    // A file that imports none of those that are left, or that none of them imports, is in no circle.
    loop {
        let left = imports.clone();
        imports.retain(|module, files| {
            files.iter().any(|file| left.contains_key(file))
                && left.values().any(|others| others.contains(module))
        });
        if imports.len() == left.len() {
            return imports.keys().map(|module| module.join("/")).collect();
        }
    }
}

fn shared_names(tree: &Tree) -> Vec<String> {
    let mut homes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (module, source) in tree {
        for name in Contents::of(source).public_types {
            homes.entry(name).or_default().push(module.join("/"));
        }
    }
    homes.retain(|_, files| files.len() > 1);
    homes.iter().map(|(name, files)| format!("{name} in {}", files.join(" and "))).collect()
}

#[test]
fn no_files_import_each_other() {
    assert_eq!(in_circles(&the_workbench()), [""; 0]);
}

#[test]
fn no_two_types_share_a_name() {
    assert_eq!(shared_names(&the_workbench()), [""; 0]);
}

#[test]
fn a_planted_circle_and_a_planted_twin_are_found() {
    let file =
        |name: &str, source: &str| (vec!["room".to_owned(), name.to_owned()], source.to_owned());
    let tree = Tree::from([
        file("a", "use super::b::Run; pub struct Tally;"),
        file("b", "use crate::room::{c, a::Tally}; pub struct Run;"),
        file("c", "use std::fmt; pub enum Run {}"),
    ]);
    assert_eq!(in_circles(&tree), ["room/a", "room/b"]);
    assert_eq!(shared_names(&tree), ["Run in room/b and room/c"]);
}
