//! Imports between the library's folders go one way.
//!
//! Within each parent, the subfolders must form no circle. A reference counts for the outermost two folders that
//! it crosses between, so `guess/solve` using `guess/search/model` is an edge from `solve` to `search`. A folder's own
//! files, such as its `mod.rs`, are not a subfolder, and may use any of them. A name that
//! a `mod.rs` re-exports counts for the subfolder that it comes from.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A module, or an item in one, as its path from the crate's root.
type ModulePath = Vec<String>;

/// The paths in `tokens` that follow `use`, or start with `crate` or `super`, made absolute.
/// The tokens are those of `module`.
fn references(tokens: TokenStream, module: &[String], found: &mut Vec<ModulePath>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        match (&tokens[..at], token) {
            ([.., TokenTree::Ident(keyword), TokenTree::Ident(name)], TokenTree::Group(body)) if keyword == "mod" => {
                references(body.stream(), &[module, &[name.to_string()]].concat(), found);
            }
            // `pub(in crate::guess)` and `pub(super)` import nothing.
            ([.., TokenTree::Ident(keyword)], TokenTree::Group(_)) if keyword == "pub" => {}
            (_, TokenTree::Group(group)) => references(group.stream(), module, found),
            // The middle of a path, as in `super::super`.
            ([.., TokenTree::Punct(a), TokenTree::Punct(b)], _) if (a.as_char(), b.as_char()) == (':', ':') => {}
            ([.., TokenTree::Ident(keyword)], _) if keyword == "use" => follow(&tokens[at..], module.to_vec(), found),
            (_, TokenTree::Ident(root)) if root == "crate" || root == "super" => {
                follow(&tokens[at..], module.to_vec(), found);
            }
            _ => {}
        }
    }
}

/// Appends the path at the start of `tokens` to `path`. A list in braces gives one path for each entry.
fn follow(tokens: &[TokenTree], mut path: ModulePath, found: &mut Vec<ModulePath>) {
    match tokens.first() {
        Some(TokenTree::Ident(name)) if name == "crate" => path.clear(),
        Some(TokenTree::Ident(name)) if name == "super" => _ = path.pop(),
        Some(TokenTree::Ident(name)) => path.push(name.to_string()),
        Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Brace => {
            let list: Vec<_> = list.stream().into_iter().collect();
            let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(sign) if sign.as_char() == ',');
            return list.split(is_comma).for_each(|entry| follow(entry, path.clone(), found));
        }
        _ => {}
    }
    match tokens {
        [_, TokenTree::Punct(colon), _, rest @ ..] if colon.as_char() == ':' => follow(rest, path, found),
        _ => found.push(path),
    }
}

/// Each pair of sibling folders of which the first uses the second, with a file that does so.
fn edges(files: &[(String, String)]) -> BTreeMap<(String, String), &str> {
    let split = |file: &str| -> ModulePath { file.trim_end_matches(".rs").split('/').map(String::from).collect() };
    let paths: Vec<_> = files.iter().map(|(file, _)| split(file)).collect();
    let folders: BTreeSet<_> = paths.iter().flat_map(|path| (1..path.len()).map(|depth| &path[..depth])).collect();

    let (mut uses, mut re_exports) = (Vec::new(), BTreeMap::new());
    for ((file, source), path) in files.iter().zip(&paths) {
        let is_folders_own = file == "lib.rs" || file.ends_with("/mod.rs");
        let module = &path[..path.len() - usize::from(is_folders_own)];
        let mut targets = Vec::new();
        references(source.parse().unwrap(), module, &mut targets);
        for target in targets {
            if let Some([_, .., name]) = target.strip_prefix(module) {
                re_exports.insert([module, std::slice::from_ref(name)].concat(), target.clone());
            }
            uses.push((file.as_str(), module, target));
        }
    }

    let mut edges = BTreeMap::new();
    for (file, module, target) in &uses {
        let depth = module.iter().zip(target).take_while(|(a, b)| a == b).count();
        let (Some(from), Some(to)) = (module.get(..=depth), target.get(..=depth)) else { continue };
        let to = re_exports.get(to).filter(|_| !folders.contains(to)).map_or(to, |origin| &origin[..=depth]);
        if from != to && folders.contains(from) && folders.contains(to) {
            edges.entry((from.join("/"), to.join("/"))).or_insert(*file);
        }
    }
    edges
}

/// A circle among the folders of `files`, with a file that causes each step. Each file is its path and its source.
fn circle(files: &[(String, String)]) -> Option<Vec<String>> {
    let mut edges = edges(files);
    // Drop the edges into folders that import nothing, repeatedly. Then each remaining edge leads to another.
    loop {
        let importers: BTreeSet<_> = edges.keys().map(|(from, _)| from.clone()).collect();
        let before = edges.len();
        edges.retain(|(_, to), _| importers.contains(to));
        if edges.len() == before {
            break;
        }
    }
    let mut walk = vec![edges.iter().next()?];
    loop {
        let ((_, end), _) = walk[walk.len() - 1];
        if let Some(start) = walk.iter().position(|((from, _), _)| from == end) {
            return Some(walk[start..].iter().map(|((_, to), file)| format!("{file} uses {to}")).collect());
        }
        walk.extend(edges.iter().find(|((from, _), _)| from == end));
    }
}

fn read_sources(root: &Path, folder: &str, files: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let name = format!("{folder}{}", entry.unwrap().file_name().display());
        if root.join(&name).is_dir() {
            read_sources(root, &format!("{name}/"), files);
        } else if name.ends_with(".rs") {
            files.push((name.clone(), fs::read_to_string(root.join(name)).unwrap()));
        }
    }
}

#[test]
fn the_librarys_folders_form_no_circle() {
    let mut files = Vec::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut files);
    assert!(files.iter().any(|(file, _)| file == "lib.rs"));
    assert_eq!(circle(&files), None);
}

#[test]
fn a_circle_is_found_however_the_import_is_written() {
    let with = |source: &str| {
        let files = [
            ("top/mod.rs", "pub use high::{High, Other};"),
            ("top/high/mod.rs", "use crate::top::middle::Middle;"),
            ("top/middle/mod.rs", "use super::low::Low;"),
            ("top/low/file.rs", source),
        ];
        circle(&files.map(|(file, source)| (file.into(), source.into())))
    };
    for source in [
        "use crate::top::high::High;",
        "use crate::{base::Error, top::{low::Low, high::{self, High}}};",
        "use super::super::high::*;",
        "use crate::top::High;",
        "fn f(high: crate::top::high::High) {}",
        "fn f() { assert!(crate::top::high::is_high()); }",
        "mod tests { use super::super::super::high::High; }",
    ] {
        let steps =
            ["top/high/mod.rs uses top/middle", "top/middle/mod.rs uses top/low", "top/low/file.rs uses top/high"];
        assert_eq!(with(source), Some(steps.map(String::from).to_vec()), "{source}");
    }
    for source in
        ["/// See [`crate::top::high::High`].\nstruct Low;", "use super::high;", "pub(in crate::top) fn f() {}"]
    {
        assert_eq!(with(source), None, "{source}");
    }
}
