// Makes the frame as tall as the mail in it, so that the page has one scroll bar.
const frame = document.getElementById("mail");

function fit() {
  const height = frame.contentDocument?.body?.offsetHeight;
  if (height) frame.style.height = `${height + 4}px`;
}

if (frame) {
  frame.addEventListener("load", fit);
  window.addEventListener("resize", fit);
  fit();
}
