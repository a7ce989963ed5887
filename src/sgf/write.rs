//! Writes a tree as FF[4] syntax, for saving in UTF-8.

use std::fmt::{self, Display, Formatter, Write};

use super::tree::{Node, NodeId, Tree};

/// Moves are short, so several share a line.
const NODES_PER_LINE: usize = 10;

impl Display for Tree {
    /// The root's `CA` always says UTF-8, whatever file the tree came from.
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut root = self[Self::ROOT].clone();
        root.set("CA", "UTF-8");
        write!(out, "({root}")?;
        let mut on_line = NODES_PER_LINE;
        let mut last = Self::ROOT;
        while let Some(id) = self.step(last, out)? {
            let branches = self.is_variation(id);
            if branches || on_line == NODES_PER_LINE {
                out.write_str(if branches { "\n(" } else { "\n" })?;
                on_line = 0;
            }
            self[id].fmt(out)?;
            on_line += 1;
            last = id;
        }
        out.write_str(")\n")
    }
}

impl Tree {
    /// Whether the node has a sibling, and so stands in parentheses.
    fn is_variation(&self, id: NodeId) -> bool {
        self.parent(id).is_some_and(|parent| self.children(parent).nth(1).is_some())
    }

    /// The node that is written after `id`, closing the variations that end on the way there.
    fn step(&self, mut id: NodeId, out: &mut Formatter) -> Result<Option<NodeId>, fmt::Error> {
        if let Some(child) = self.children(id).next() {
            return Ok(Some(child));
        }
        while let Some(parent) = self.parent(id) {
            if self.is_variation(id) {
                out.write_char(')')?;
            }
            if let Some(sibling) = self.next_sibling(id) {
                return Ok(Some(sibling));
            }
            id = parent;
        }
        Ok(None)
    }
}

impl Display for Node {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_char(';')?;
        for property in self.properties.iter().filter(|property| !property.values.is_empty()) {
            out.write_str(&property.name)?;
            for value in &property.values {
                write!(out, "[{}]", value.0)?;
            }
        }
        Ok(())
    }
}
