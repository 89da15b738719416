//! Writes a `world.db` that holds nothing but path graphs.

pub const HIGHWAY: u8 = 1;
pub const BOAT: u8 = 4;

/// Its position, its flags, and its links as a target and the lanes that lead there.
type Node = ([f32; 3], u8, Vec<(usize, u8)>);

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
}

impl Graph {
    /// Traffic runs along the line, and not back. Lines meet where they have the same point.
    pub fn line(mut self, points: &[[f32; 3]], flags: u8) -> Self {
        for leg in points.windows(2) {
            // The leg's end is added first, so that the order of the nodes does not imply the direction of traffic.
            let [to, from] = [leg[1], leg[0]].map(|point| {
                self.nodes.iter().position(|node| node.0 == point).unwrap_or_else(|| {
                    self.nodes.push((point, flags, Vec::new()));
                    self.nodes.len() - 1
                })
            });
            self.nodes[from].2.push((to, 1));
            self.nodes[to].2.push((from, 0));
        }
        self
    }

    fn bytes(&self) -> Vec<u8> {
        let word = |value: usize| (value as u32).to_le_bytes();
        let (mut nodes, mut table, mut links) = (Vec::new(), Vec::from(word(0)), Vec::new());
        for (position, flags, own) in &self.nodes {
            nodes.extend(position.iter().flat_map(|value| value.to_le_bytes()).chain([*flags, 0]));
            links.extend(own.iter().map(|&(target, lanes)| [&word(target)[..], &[0; 4], &[lanes, 0]].concat()));
            table.extend(word(links.len()));
        }
        [&word(self.nodes.len())[..], &word(links.len()), &nodes, &table, &links.concat()].concat()
    }
}

pub fn world_db(roads: &Graph, paths: &Graph) -> Vec<u8> {
    [&b"PHDB\x02\0\0\0"[..], &[0; 16], &roads.bytes(), &paths.bytes()].concat()
}
