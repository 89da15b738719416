//! Finds the mapping that is baked, but may not be what players meet: gates, and files that no server loads.

use std::collections::{BTreeMap, BTreeSet};

use a3dnav_mapping::map::{Map, Object};

use super::report::SourceLine;
use super::selection::MapFile;

/// A file with fewer objects than this can repeat another by chance.
const MIN_REPEATED: usize = 5;
/// The most variables that the warning about one file's moved objects names.
const MAX_NAMES: usize = 12;

/// One warning for each file that has objects or removals, and looks like a backup by its name or its content.
pub fn backups(maps: &[(MapFile, Map)]) -> Vec<(SourceLine, String)> {
    let mut by_name: Vec<_> = maps.iter().filter(|(_, map)| map.objects.len() + map.removals.len() > 0).collect();
    // Of two files with the same objects, the one with a backup's name is the copy.
    by_name.sort_by_key(|(file, _)| file.has_backup_name);
    let (mut first_files, mut warnings) = (BTreeMap::new(), Vec::new());
    for (index, (file, map)) in by_name.iter().enumerate() {
        let mut repeats = BTreeMap::<usize, usize>::new();
        for Object { model, position, angles, worlds, .. } in &map.objects {
            let pose = [(*position).into(), *angles].map(|numbers: [f32; 3]| numbers.map(f32::to_bits));
            *repeats.entry(*first_files.entry((model, pose, worlds)).or_insert(index)).or_default() += 1;
        }
        let original = repeats.into_iter().filter(|it| it.0 != index).max_by_key(|it| it.1);
        let reason = match original.filter(|&(_, count)| count >= MIN_REPEATED && 2 * count > map.objects.len()) {
            _ if file.is_named => continue,
            Some((other, count)) => format!(
                "{count} of its objects are also in {}, so one of the two may be a backup",
                by_name[other].0.path.display()
            ),
            None if file.has_backup_name => "by its name or folder it looks like a backup".to_owned(),
            None => continue,
        };
        let text = format!("{reason}; it is baked unless --exclude names it");
        warnings.push((SourceLine::new(&file.path, 0), text));
    }
    warnings
}

/// The warning about a file's baked objects that a script moves, with the line of the first.
pub fn moved(objects: &[&Object]) -> Option<(usize, String)> {
    let mut seen = BTreeSet::new();
    let named = objects.iter().filter_map(|object| Some((object.moved_as.as_ref()?, object.line)));
    let mut names: Vec<_> =
        named.filter(|it| seen.insert(it.0)).map(|(name, line)| format!("{name} (line {line})")).collect();
    if names.len() > MAX_NAMES {
        let more = format!("and {} more", names.len() - MAX_NAMES);
        names.splice(MAX_NAMES.., [more]);
    }
    let text = "objects that a script moves, such as gates, are baked where they are created, unless --omit-moved";
    Some((objects.first()?.line, format!("{text}: {}", names.join(", "))))
}
