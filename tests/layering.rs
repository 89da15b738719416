//! The library's imports run one way: down the layers, and never in a circle among the children of one folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;
use syn::{ItemMod, ItemUse, UseTree};

/// The top-level modules. Each may import only from those before it.
const LAYERS: [&str; 14] = [
    "disjoint_sets",
    "geometry",
    "area",
    "settings",
    "member",
    "world",
    "mesh",
    "import",
    "format",
    "overlay",
    "sight",
    "query",
    "crowd",
    "bake",
];

/// The segments of a path from the crate's root.
type ItemPath = Vec<String>;

/// Every path into the crate that each module names, outside its tests.
struct Imports(BTreeMap<ItemPath, Vec<ItemPath>>);

/// Collects the paths of one file as they are written, in `use` items and in code.
#[derive(Default)]
struct WrittenPaths(Vec<ItemPath>);

impl WrittenPaths {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let joined = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&joined(&path.ident), &path.tree),
            UseTree::Name(name) => self.0.push(joined(&name.ident)),
            UseTree::Rename(rename) => self.0.push(joined(&rename.ident)),
            UseTree::Glob(_) => self.0.push(prefix.to_vec()),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add_tree(prefix, item)),
        }
    }
}

impl Visit<'_> for WrittenPaths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        assert!(item.content.is_none() || item.ident == "tests", "module {} needs a file of its own", item.ident);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// A path written in `module`, from the crate's root. `None` for a path that does not start with a keyword.
fn absolute(module: &[String], written: &[String]) -> Option<ItemPath> {
    let supers = written.iter().take_while(|segment| *segment == "super").count();
    let (base, rest) = match written {
        [_] => return None,
        [first, rest @ ..] if first == "crate" => (&[][..], rest),
        [first, rest @ ..] if first == "self" => (module, rest),
        _ if supers > 0 => (&module[..module.len() - supers], &written[supers..]),
        _ => return None,
    };
    Some(base.iter().chain(rest).filter(|segment| *segment != "self").cloned().collect())
}

impl Imports {
    fn new(sources: impl IntoIterator<Item = (String, String)>) -> Self {
        let modules = sources.into_iter().map(|(file, source)| {
            let segments = file.trim_end_matches(".rs").split(['/', '\\']);
            let module: ItemPath = segments.filter(|name| !["mod", "lib"].contains(name)).map(String::from).collect();
            let mut written = WrittenPaths::default();
            written.visit_file(&syn::parse_file(&source).unwrap());
            let paths = written.0.iter().filter_map(|path| absolute(&module, path)).collect();
            (module, paths)
        });
        Self(modules.collect())
    }

    /// The module that defines what a path names, found by following re-exports.
    fn definer(&self, path: &[String]) -> ItemPath {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth])).unwrap_or(0);
        let (module, name) = (&path[..depth], path.get(depth));
        let source = self.0.get(module).into_iter().flatten().find(|other| other.last() == name && *other != path);
        source.map_or_else(|| module.to_vec(), |source| self.definer(source))
    }

    fn faults(&self) -> BTreeSet<String> {
        let (mut faults, mut siblings) = (BTreeSet::new(), BTreeMap::<ItemPath, BTreeSet<ItemPath>>::new());
        let layer = |module: &[String]| LAYERS.iter().position(|&layer| layer == module[0]);
        for (module, paths) in self.0.iter().filter(|(module, _)| !module.is_empty()) {
            let name = module.join("::");
            faults.extend(layer(module).is_none().then(|| format!("{name} is in no layer")));
            for (path, definer) in paths.iter().map(|path| (path.join("::"), self.definer(path))) {
                let shared = module.iter().zip(&definer).take_while(|(a, b)| a == b).count();
                if definer.is_empty() {
                    faults.insert(format!("{name} imports {path} through the crate's root"));
                } else if layer(&definer) > layer(module) {
                    faults.insert(format!("{name} imports {path} from a later layer"));
                } else if shared == definer.len() && shared < module.len() {
                    faults.insert(format!("{name} imports {path} from a parent, which imports it"));
                } else if shared < module.len() {
                    siblings.entry(module[..=shared].to_vec()).or_default().insert(definer[..=shared].to_vec());
                }
            }
        }
        for module in siblings.keys() {
            let (mut pending, mut reached) = (vec![module], BTreeSet::new());
            while let Some(next) = pending.pop() {
                pending.extend(siblings.get(next).into_iter().flatten().filter(|&other| reached.insert(other)));
            }
            faults.extend(reached.contains(module).then(|| format!("{} is in a circle", module.join("::"))));
        }
        faults
    }
}

#[test]
fn imports_run_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
    let imports = Imports::new(files.map(|file| {
        let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        (name, std::fs::read_to_string(file.path()).unwrap())
    }));
    assert!(LAYERS.iter().all(|&layer| imports.0.contains_key(&[layer.to_owned()][..])), "a layer does not exist");
    assert_eq!(imports.faults(), BTreeSet::new());
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    let sources = [
        ("area.rs", "use crate::Point;"),
        ("geometry/mod.rs", "fn f() { crate::mesh::a::g(); }"),
        ("mesh/mod.rs", "pub use self::b::B; struct Shared;"),
        ("mesh/a.rs", "use super::{B, Shared};"),
        ("mesh/b.rs", "use super::a::{self, A};"),
        ("utils.rs", ""),
    ];
    let expected = [
        "area imports Point through the crate's root",
        "geometry imports mesh::a::g from a later layer",
        "mesh::a imports mesh::Shared from a parent, which imports it",
        "mesh::a is in a circle",
        "mesh::b is in a circle",
        "utils is in no layer",
    ];
    let imports = Imports::new(sources.map(|(file, source)| (file.to_owned(), source.to_owned())));
    assert_eq!(imports.faults(), expected.map(String::from).into());
}
