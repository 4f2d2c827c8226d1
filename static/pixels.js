// Colours a byte a cell into an image. Python took a third of each frame for this on 1024×1024 cells.
"use strict";

astarlab.colourCells = (image, cells, colours) => {
  const pixels = new Uint32Array(image.data.buffer);
  const table = new Uint32Array(colours.buffer);
  const view = cells.getBuffer("u8"); // it dies when Python's heap grows, so it is not kept
  const bytes = view.data;
  for (let at = 0; at < pixels.length; at++) pixels[at] = table[bytes[at]];
  view.release();
};
