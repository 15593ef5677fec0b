// What is wrong with the slide on the screen: text that is too small, cut off or on other text.
(least) => {
  const faults = [];
  const [board, tree] = ["board", "tree"].map((id) => document.getElementById(id));
  document.getAnimations().forEach((animation) => animation.finish());
  for (const box of [board, document.documentElement]) {
    const extra = Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth);
    if (extra > 0) faults.push(`${box.id || "page"} overflows by ${extra}`);
  }

  const drawn = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [words, parent] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    if (!words || !parent.checkVisibility({ visibilityProperty: true })) continue;
    const matrix = parent.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(parent).fontSize) * Math.hypot(matrix.a, matrix.b);
    if (size < least) faults.push(`"${words}" is ${size.toFixed(1)} px`);

    const range = document.createRange();
    range.selectNode(texts.currentNode);
    const box = (parent.getScreenCTM ? parent : range).getBoundingClientRect();
    const frame = (parent.closest("svg") ?? document.body).getBoundingClientRect();
    const gaps = [box.left - frame.left, box.top - frame.top];
    gaps.push(frame.right - box.right, frame.bottom - box.bottom);
    if (Math.min(...gaps) < -1) faults.push(`"${words}" is cut off`);

    if (!parent.closest("svg")) continue;
    const shared = (other, from, to) => Math.min(box[to], other[to]) - Math.max(box[from], other[from]);
    if (drawn.some((o) => shared(o, "left", "right") > 1 && shared(o, "top", "bottom") > size / 2))
      faults.push(`"${words}" lies on other text`);
    drawn.push(box);
  }

  const slide = board.querySelector("section:not([hidden])");
  if (tree.querySelector(`[id="${slide.dataset.focus}"].outside`)) faults.push("the node is not seen");
  return {
    title: slide.dataset.title,
    faults,
    whole: !document.body.matches(".movable"),
    last: document.getElementById("next").disabled,
  };
}
