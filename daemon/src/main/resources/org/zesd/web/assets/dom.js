// Builds and updates elements. A string is always text, never markup.

/** @typedef {Node|string|false|null|undefined|Array<Content>} Content */
/** @typedef {Object<string, string|number>} Attributes */

export function byId(/** string */ id) {
  return document.getElementById(id);
}

/**
 * @param {string} name a tag and its classes, as in "p.note"
 * @param {Attributes} attributes
 * @param {...Content} content
 */
export function html(name, attributes = {}, ...content) {
  return build('http://www.w3.org/1999/xhtml', name, attributes, content);
}

/** As `html`, for a drawing. */
export function svg(name, attributes = {}, ...content) {
  return build('http://www.w3.org/2000/svg', name, attributes, content);
}

/**
 * Gives an element new content but keeps the nodes that it can, so that a selection or a screen
 * reader's place outlasts each sample.
 * @param {Element} parent
 * @param {...Content} content
 */
export function update(parent, ...content) {
  const wanted = nodes(content);
  wanted.forEach((node, index) => {
    const present = parent.childNodes[index];
    if (!present) {
      parent.append(node);
    } else if (present.nodeName !== node.nodeName) {
      present.replaceWith(node);
    } else if (!present.isEqualNode(node)) {
      makeEqual(present, node);
    }
  });
  while (parent.childNodes.length > wanted.length) {
    parent.lastChild.remove();
  }
}

function makeEqual(present, wanted) {
  if (present instanceof Text) {
    present.data = wanted.data;
    return;
  }
  present.getAttributeNames()
      .filter(name => !wanted.hasAttribute(name))
      .forEach(name => present.removeAttribute(name));
  for (const {name, value} of wanted.attributes) {
    present.setAttribute(name, value);
  }
  update(present, ...wanted.childNodes);
}

function build(namespace, name, attributes, content) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElementNS(namespace, tag);
  element.classList.add(...classes);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
  element.append(...nodes(content));
  return element;
}

function nodes(content) {
  return content.flat(Infinity).filter(Boolean).map(
      item => item instanceof Node ? item : new Text(item));
}
