//! Imports point down the layers, and no files import each other in a circle.
//!
//! A file imports another if it names an item that is defined there, by `use` or by a path.
//! Re-exports are followed to the definition. Test code is exempt, and method calls are not seen.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The library's top modules, from the lowest. The front ends are crates of their own.
const LAYERS: [&str; 8] =
    ["base", "graph", "diagram", "engine", "puzzles", "formats", "tools", "unstable"];

type Path = Vec<String>;
/// The text of a file under `src`, if there is one.
type Read<'a> = &'a dyn Fn(&str) -> Option<String>;
/// For each file, the files that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Module {
    file: String,
    /// What each name brought in by `use` stands for.
    aliases: BTreeMap<String, Path>,
    /// Every path in the module, as it is written.
    paths: Vec<Path>,
}

/// The modules of a crate, by their paths from its root.
#[derive(Default)]
struct Modules(BTreeMap<Path, Module>);

fn joined(path: &[String], name: impl ToString) -> Path {
    [path, &[name.to_string()]].concat()
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn is_cfg_test(group: &Group) -> bool {
    group.delimiter() == Delimiter::Bracket && group.to_string().replace(' ', "") == "[cfg(test)]"
}

fn trees(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

/// The tokens after the end of the current item.
fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let ends_item = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => is_mark(token, ';'),
    };
    tokens.iter().position(ends_item).map_or(&[], |end| &tokens[end + 1..])
}

impl Module {
    /// Takes in a tree of imports, such as `a::{self, b as c, d::*}`, below `prefix`.
    fn add_use(&mut self, prefix: &[String], tokens: &[TokenTree]) {
        for branch in tokens.split(|token| is_mark(token, ',')).filter(|b| !b.is_empty()) {
            let (mut path, mut alias) = (prefix.to_vec(), None);
            let mut branch = branch.iter().filter(|token| !is_mark(token, ':'));
            while let Some(token) = branch.next() {
                match token {
                    TokenTree::Group(group) => {
                        self.add_use(&std::mem::take(&mut path), &trees(group.stream()));
                    }
                    TokenTree::Ident(word) if word == "as" => alias = branch.next(),
                    TokenTree::Ident(word) if word == "self" => {}
                    _ => path.push(token.to_string()),
                }
            }
            let name = alias.map(ToString::to_string).or(path.last().cloned());
            // `use child::{self}` gives no new name.
            if let Some(name) = name.filter(|name| name != "*" && path != [name.as_str()]) {
                self.aliases.insert(name, path.clone());
            }
            self.paths.push(path);
        }
    }
}

impl Modules {
    fn load(&mut self, module: Path, read: Read<'_>) {
        let stem = module.join("/");
        let files = match module[..] {
            [] => vec!["lib.rs".to_owned()],
            _ => vec![format!("{stem}.rs"), format!("{stem}/mod.rs")],
        };
        let found = files.into_iter().find_map(|file| Some((read(&file)?, file)));
        let (text, file) = found.unwrap_or_else(|| panic!("no file holds the module {stem}"));
        self.0.insert(module.clone(), Module { file, ..Module::default() });
        self.scan(&module, &trees(text.parse().unwrap()), read);
    }

    fn scan(&mut self, module: &Path, mut tokens: &[TokenTree], read: Read<'_>) {
        use TokenTree::{Group, Ident};
        while let [first, rest @ ..] = tokens {
            let current = self.0.get_mut(module).unwrap();
            tokens = rest;
            match (first, rest) {
                (Group(group), _) if is_cfg_test(group) => {
                    tokens = after_item(rest);
                }
                (Group(group), _) => self.scan(module, &trees(group.stream()), read),
                (Ident(word), [Ident(name), body, ..]) if word == "mod" => {
                    let (child, file) = (joined(module, name), current.file.clone());
                    if let Group(body) = body {
                        self.0.insert(child.clone(), Module { file, ..Module::default() });
                        self.scan(&child, &trees(body.stream()), read);
                    } else {
                        self.load(child, read);
                    }
                    tokens = after_item(rest);
                }
                (Ident(word), [Ident(_) | Group(_), ..]) if word == "use" => {
                    let end = rest.iter().position(|token| is_mark(token, ';')).unwrap();
                    current.add_use(&[], &rest[..end]);
                    tokens = &rest[end..];
                }
                (Ident(word), _) => {
                    let mut path = vec![word.to_string()];
                    while let [one, two, Ident(next), rest @ ..] = tokens
                        && is_mark(one, ':')
                        && is_mark(two, ':')
                    {
                        path.push(next.to_string());
                        tokens = rest;
                    }
                    current.paths.extend((path.len() > 1).then_some(path));
                }
                _ => {}
            }
        }
    }

    /// The file that defines the item at `path`, as written in `module`; `None` for a module.
    /// An item of another crate is put down to the file that imports it.
    fn file_defining(&self, module: &[String], path: &[String]) -> Option<&String> {
        let (name, rest) = path.split_first()?;
        let (current, child) = (&self.0[module], joined(module, name));
        let is_child = self.0.contains_key(&child);
        match (name.as_str(), current.aliases.get(name)) {
            ("crate", _) => self.file_defining(&[], rest),
            ("self", _) => self.file_defining(module, rest),
            ("super", _) => self.file_defining(module.split_last()?.1, rest),
            // A module and a function may share a name. Only the module has members.
            (_, alias) if is_child && (alias.is_none() || !rest.is_empty()) => {
                self.file_defining(&child, rest)
            }
            (_, Some(alias)) if is_child || alias[0] != *name => {
                self.file_defining(module, &[alias, rest].concat())
            }
            _ => Some(&current.file),
        }
    }
}

fn imports(read: Read<'_>) -> Imports {
    let mut modules = Modules::default();
    modules.load(Vec::new(), read);
    let mut imports = Imports::new();
    for (module, Module { file, paths, .. }) in &modules.0 {
        let files = paths.iter().filter_map(|path| modules.file_defining(module, path));
        imports.entry(file.clone()).or_default().extend(files.filter(|&to| to != file).cloned());
    }
    imports
}

fn layer(file: &str) -> usize {
    let top = file.split(['/', '.']).next().unwrap();
    let mut layers = LAYERS.into_iter().chain(["lib"]);
    layers.position(|layer| layer == top).unwrap_or_else(|| panic!("{file} is in no layer"))
}

fn upward_imports(imports: &Imports) -> Vec<String> {
    let pairs = imports.iter().flat_map(|(from, files)| files.iter().map(move |to| (from, to)));
    let upward = pairs.filter(|(from, to)| layer(from) < layer(to));
    upward.map(|(from, to)| format!("{from} -> {to}")).collect()
}

/// By breadth-first search. The circle starts at its alphabetically first file.
fn shortest_circle(imports: &Imports, start: &str) -> Option<String> {
    let (mut chains, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(mut chain) = chains.pop_front() {
        let next = &imports[*chain.last()?];
        if next.contains(start) {
            let first = (0..chain.len()).min_by_key(|&index| chain[index])?;
            chain.rotate_left(first);
            return Some(format!("{} -> {}", chain.join(" -> "), chain[0]));
        }
        let unseen = next.iter().filter(|&file| seen.insert(file));
        chains.extend(unseen.map(|file| [&chain[..], &[file.as_str()]].concat()));
    }
    None
}

fn circles(imports: &Imports) -> Vec<String> {
    let circles = imports.keys().filter_map(|file| shortest_circle(imports, file));
    Vec::from_iter(BTreeSet::from_iter(circles))
}

fn library() -> Imports {
    let src = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    imports(&|file| std::fs::read_to_string(src.join(file)).ok())
}

#[test]
fn no_import_points_up_the_layers() {
    let upward = upward_imports(&library());
    assert!(upward.is_empty(), "these imports point up:\n{}", upward.join("\n"));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circles(&library());
    assert!(circles.is_empty(), "these imports form circles:\n{}", circles.join("\n"));
}

#[test]
fn faults_are_found_through_re_exports_but_not_in_tests_or_comments() {
    let files = BTreeMap::from([
        ("lib.rs", "mod base; mod engine; mod tools; pub use engine::Planner as Chooser;"),
        ("base.rs", "fn f(_: crate::Chooser) {} #[cfg(test)] mod tests { use crate::tools::T; }"),
        (
            "engine/mod.rs",
            "mod offer; mod plan; pub use plan::{self, Planner,}; const LIMIT: u8 = 1;",
        ),
        ("engine/offer.rs", "use super::{self as parent}; fn f() -> u8 { parent::LIMIT }"),
        ("engine/plan.rs", "use super::offer; struct Planner(offer::T); // crate::tools::T"),
        ("tools.rs", "use crate::base::*; use memchr::memchr; struct T;"),
    ]);
    let imports = imports(&|file| files.get(file).map(|&text| text.to_owned()));
    assert_eq!(upward_imports(&imports), ["base.rs -> engine/plan.rs"]);
    let circle = "engine/mod.rs -> engine/plan.rs -> engine/offer.rs -> engine/mod.rs";
    assert_eq!(circles(&imports), [circle]);
    assert_eq!(Vec::from_iter(&imports["tools.rs"]), ["base.rs"]);
}
