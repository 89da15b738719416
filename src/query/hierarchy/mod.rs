//! Hierarchical search for long paths, after HPA* (Botea, Müller and Schaeffer, 2004): an abstract search from entrance
//! to entrance, refined into a corridor by a short A* for each of its stages.

mod abstract_search;
mod corrections;
mod refinement;

pub(crate) use self::refinement::Refinement;
