// A slip's QR code has its userid and password after the #, which no server or log sees.
"use strict";

function logInBySlip() {
  const slip = new URLSearchParams(location.hash.slice(1));
  const form = document.querySelector("form[action='/login']");
  if (!slip.has("userid") || !slip.has("password")) return;
  history.replaceState(null, "", "/login");
  form.elements.userid.value = slip.get("userid");
  form.elements.password.value = slip.get("password");
  form.elements.by_slip.value = "yes";
  form.submit();
}

addEventListener("hashchange", logInBySlip);
logInBySlip();
