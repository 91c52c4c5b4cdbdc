// Lets the pointer work on a view's picture, as its marks ask (see touch.py), and names the
// controls for screen readers. Any mark may be replaced by a move, so all listeners sit on the
// element that holds the picture.

const clamp = (share) => Math.min(1, Math.max(0, share));

/** Where the pointer is, as shares of the plot's width and height, from its top left. */
function placeIn(plot, event) {
  return [(event.clientX - plot.left) / plot.width, (event.clientY - plot.top) / plot.height];
}

/** Controls that follow the axes. Each axis is [control, value at its start, value at its end]. */
function alongAxes(rule, place) {
  const settings = {};
  [rule.x, rule.y].forEach((axis, i) => {
    if (axis) settings[axis[0]] = axis[1] + clamp(place[i]) * (axis[2] - axis[1]);
  });
  return settings;
}

/** The settings of the stop nearest to where the mark has been carried. */
function nearestStop(rule, plot, grabbed, place) {
  const [x, y] = rule.home.map((home, i) => home + place[i] - grabbed[i]);
  const distance = (stop) => Math.hypot((stop[0] - x) * plot.width, (stop[1] - y) * plot.height);
  return rule.stops.reduce((a, b) => (distance(b) < distance(a) ? b : a))[2];
}

function followPointer(screen, send) {
  let settingsAt = null; // during a drag: from a pointer event to settings
  screen.addEventListener("pointerdown", (event) => {
    const mark = event.target.closest("[data-click], [data-drag]");
    if (!mark || event.button !== 0) return;
    if (mark.dataset.click) return send(JSON.parse(mark.dataset.click));
    const rule = JSON.parse(mark.dataset.drag);
    const plot = mark.closest(".ll-plot").getBoundingClientRect();
    const grabbed = placeIn(plot, event);
    settingsAt = (now) =>
      rule.stops
        ? nearestStop(rule, plot, grabbed, placeIn(plot, now))
        : alongAxes(rule, placeIn(plot, now));
    screen.setPointerCapture(event.pointerId);
    send(settingsAt(event));
  });
  screen.addEventListener("pointermove", (event) => settingsAt && send(settingsAt(event)));
  screen.addEventListener("lostpointercapture", () => (settingsAt = null));
}

/** A mark's tip, or nothing. screen.py says how they are kept. */
function tipOf(mark, screen, screenModel) {
  const nth = [...screen.querySelectorAll("[data-tip]")].indexOf(mark);
  return screenModel.get("tips")[screenModel.get("places")[nth]];
}

function showTips(card, screen, holder, screenModel) {
  const tip = Object.assign(document.createElement("div"), { className: "ll-tip", hidden: true });
  tip.setAttribute("role", "tooltip");
  holder.style.position = "static"; // so that the tip is placed against the card
  holder.append(tip);
  const show = (event) => {
    const text = tipOf(event.target.closest("[data-tip]"), screen, screenModel);
    tip.hidden = !text;
    if (!text) return;
    tip.textContent = text;
    const frame = card.getBoundingClientRect();
    const left = event.clientX - frame.left - tip.offsetWidth / 2;
    const above = event.clientY - frame.top - tip.offsetHeight - 14;
    tip.style.left = `${Math.max(4, Math.min(left, frame.width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${above > 0 ? above : event.clientY - frame.top + 20}px`;
  };
  screen.addEventListener("pointermove", show);
  screen.addEventListener("pointerdown", show); // a finger cannot hover
  screen.addEventListener("pointerleave", () => (tip.hidden = true));
}

/** Make the children of `shown` like those of `wanted`, touching only what differs. */
function patch(shown, wanted) {
  let [old, fresh] = [shown.firstChild, wanted.firstChild];
  while (old || fresh) {
    const following = [old?.nextSibling, fresh?.nextSibling];
    if (!old) shown.append(fresh);
    else if (!fresh) old.remove();
    else if (!old.isEqualNode(fresh)) update(old, fresh);
    [old, fresh] = following;
  }
}

function update(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return (old.data = fresh.data);
  const names = fresh.getAttributeNames(); // far quicker than `attributes`
  if (`${names}` !== `${old.getAttributeNames()}`) return old.replaceWith(fresh);
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, fresh);
}

/**
 * ipywidgets shows each new picture by setting innerHTML, and the browser then styles every mark
 * afresh. Patching is quicker, and leaves a scrolled table where it was.
 */
function redrawInPlace(content) {
  Object.defineProperty(content, "innerHTML", {
    configurable: true,
    get: Object.getOwnPropertyDescriptor(Element.prototype, "innerHTML").get,
    set(html) {
      patch(content, Object.assign(document.createElement("template"), { innerHTML: html }).content);
    },
  });
}

/** ipywidgets draws a control's label without tying it to the control. */
function nameControls(controls) {
  for (const control of controls.querySelectorAll(".ll-control")) {
    const label = control.querySelector(".widget-label")?.textContent;
    const handle = control.querySelector(".noUi-handle");
    (handle ?? control).setAttribute("aria-label", label);
    if (!handle) control.setAttribute("role", "group");
    for (const part of control.querySelectorAll("input, button")) {
      const name = part.closest("[title]:not([title=''])")?.title ?? part.textContent;
      part.setAttribute("aria-label", name || label);
    }
  }
}

function render({ model, el }) {
  let serial = 0; // so that the same click twice is two changes
  let waiting;
  // ipywidgets keeps one change in flight and merges those behind it, which drops stale moves.
  const send = (settings) => {
    model.set("moved", { settings, serial: ++serial });
    model.save_changes();
  };
  const start = () => {
    const card = el.closest(".ll-card");
    const screen = card?.querySelector(".ll-screen");
    const controls = card?.querySelector(".ll-controls");
    const content = screen?.querySelector(".widget-html-content");
    if (!content || !controls) return (waiting = setTimeout(start, 30)); // its siblings are not drawn yet
    followPointer(screen, send);
    model.widget_manager
      .get_model(model.get("screen_id"))
      .then((screenModel) => showTips(card, screen, el, screenModel));
    redrawInPlace(content);
    nameControls(controls);
    new MutationObserver(() => nameControls(controls)).observe(controls, { childList: true, subtree: true });
    card.classList.add("ll-touchable");
  };
  start();
  return () => clearTimeout(waiting);
}

export default { render };
