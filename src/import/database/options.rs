//! Which of a database's placements to put in a world, and the counts of those that were left out.

/// What to keep of a database. Start from [`DatabaseOptions::default`] and change fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatabaseOptions {
    /// Keeps doors that swing open, as walls. Default false.
    pub keep_doors: bool,
    /// Keeps the barriers that shut bridges during the story's missions, which SA-MP does not show. Default false.
    pub keep_road_blocks: bool,
    /// Leaves out the objects that a walker can knock over. Default false.
    pub omit_loose: bool,
}

/// What became of a database's placements.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatabaseReport {
    /// Placed in the world.
    pub placed: usize,
    /// Left out as doors that swing.
    pub doors: usize,
    /// Left out as the missions' road blocks.
    pub road_blocks: usize,
    /// Left out as loose objects.
    pub loose: usize,
    /// Left out because the database has no model with their id.
    pub without_model: usize,
}
