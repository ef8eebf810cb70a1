// Keeps the joining link's secret, and the phone's own secret for each campaign it has joined.

/** As many as a `Hello` may carry. */
const MOST_CAMPAIGNS = 8;
const NAME = "winded";

let secrets = { link: "", phones: [], isWaiting: false };

function load() {
  try {
    secrets = { ...secrets, ...JSON.parse(localStorage.getItem(NAME)) };
  } catch {
    // A browser may forbid storage. The secrets then last until the page is closed.
  }
  return secrets;
}

function save(change) {
  secrets = { ...load(), ...change };
  try {
    localStorage.setItem(NAME, JSON.stringify(secrets));
  } catch {
    // As above.
  }
}

/** Move the link's secret from the address bar into storage. */
export function takeLinkFromAddress() {
  if (location.hash.length > 1) save({ link: location.hash.slice(1, 201) });
  history.replaceState(null, "", location.pathname);
}

/** A phone gets a secret whenever it asks to join. One that never won a seat is replaced. */
export function keepPhoneSecret(secret) {
  const { phones, isWaiting } = load();
  const others = phones.slice(isWaiting ? 1 : 0);
  save({ phones: [secret, ...others].slice(0, MOST_CAMPAIGNS), isWaiting: true });
}

export function noteSeat() {
  if (secrets.isWaiting) save({ isWaiting: false });
}

/** The page cannot know which campaign is open, so it offers every secret that it has. */
export function hello() {
  const { link, phones } = load();
  return { type: "hello", link, phone: phones[0] ?? "", older: phones.slice(1) };
}
