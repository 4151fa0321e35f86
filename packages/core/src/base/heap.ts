/** An item's position in a heap, by which it can be removed. */
export interface HeapNode<Item> {
  readonly item: Item;
  /** -1 once it has been removed. */
  index: number;
}

/** A binary heap whose items can be removed from any position, in O(log n). */
export class Heap<Item> {
  readonly #precedes: (a: Item, b: Item) => boolean;
  readonly #nodes: HeapNode<Item>[] = [];

  constructor(precedes: (a: Item, b: Item) => boolean) {
    this.#precedes = precedes;
  }

  get size(): number {
    return this.#nodes.length;
  }

  get first(): Item | undefined {
    return this.#nodes[0]?.item;
  }

  add(node: HeapNode<Item>): void {
    this.#sift(node, this.#nodes.length);
  }

  /** Restores the order after one item's rank has changed. */
  update(node: HeapNode<Item>): void {
    this.#sift(node, node.index);
  }

  /** Restores the order after the comparison has changed. */
  rebuild(): void {
    for (const node of this.clear()) this.add(node);
  }

  remove(node: HeapNode<Item>): void {
    const last = this.#nodes.pop()!;
    if (last !== node) this.#sift(last, node.index);
    node.index = -1;
  }

  /** Empties the heap, and returns its nodes. */
  clear(): HeapNode<Item>[] {
    for (const node of this.#nodes) node.index = -1;
    return this.#nodes.splice(0);
  }

  /** Moves a node up or down from the hole at `index` to where it belongs. */
  #sift(node: HeapNode<Item>, index: number): void {
    const nodes = this.#nodes;
    const precedes = this.#precedes;
    for (;;) {
      let other = index ? nodes[(index - 1) >> 1] : undefined;
      if (!other || !precedes(node.item, other.item)) {
        const left = nodes[2 * index + 1];
        const right = nodes[2 * index + 2];
        other = right && precedes(right.item, left!.item) ? right : left;
        if (!other || !precedes(other.item, node.item)) break;
      }
      const hole = other.index;
      nodes[(other.index = index)] = other;
      index = hole;
    }
    nodes[(node.index = index)] = node;
  }
}
