// Short-lived trees, so that the allocator and the incremental collector do most of the work.
const TREE_DEPTH = 8;

class Tree {
  left: Tree | null = null;
  right: Tree | null = null;
}

function grow(depth: i32): Tree {
  const tree = new Tree();
  if (depth > 0) {
    tree.left = grow(depth - 1);
    tree.right = grow(depth - 1);
  }
  return tree;
}

function size(tree: Tree | null): i32 {
  return tree ? 1 + size(tree.left) + size(tree.right) : 0;
}

export function run(trees: i32): f64 {
  let total = 0;
  for (let i = 0; i < trees; i++) total += size(grow(TREE_DEPTH));
  return total;
}
