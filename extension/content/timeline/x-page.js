// Everything that the timeline code knows of X's markup and addresses.

const TIMELINE_SELECTORS = {
  column: '[data-testid="primaryColumn"]',
  post: 'article[data-testid="tweet"]',
  text: '[data-testid="tweetText"]',
  time: 'a[href*="/status/"] time[datetime]',
  quote: 'div[role="link"]',
  advertisement: '[data-testid="placementTracking"]',
  media: '[data-testid="tweetPhoto"], [data-testid="videoPlayer"]',
  profileLink: '[data-testid="AppTabBar_Profile_Link"]',
  switcherAvatar:
    '[data-testid="SideNav_AccountSwitcher_Button"] [data-testid^="UserAvatar-Container-"]',
  name: '[data-testid="UserName"] span',
  bio: '[data-testid="UserDescription"]',
  location: '[data-testid="UserLocation"]',
};

/** The id is the only part of X's cookies that is looked at. */
function signedInXId() {
  return /(?:^|; )twid="?u(?:%3D|=)(\d+)/.exec(document.cookie)?.[1];
}

function signedInXHandle() {
  const link = document.querySelector(TIMELINE_SELECTORS.profileLink);
  if (link) return link.getAttribute("href")?.slice(1);
  const avatar = document.querySelector(TIMELINE_SELECTORS.switcherAvatar);
  return avatar?.getAttribute("data-testid")?.replace("UserAvatar-Container-", "");
}

/** @type {XAccount | null} */
let lastXAccount = null;

/** @returns {XAccount | null} */
function signedInXAccount() {
  const id = signedInXId();
  const handle = signedInXHandle();
  if (!id || !handle) return null;
  // After a switch in another tab, the cookie is the new account's and this page the old one's.
  if (lastXAccount?.handle === handle && lastXAccount.id !== id) return null;
  lastXAccount = { platform: "x", id, handle };
  return lastXAccount;
}

/**
 * The pages that a scan reads, in order. In the split layout each holds half of the history.
 * @param {string} handle
 */
function timelinePaths(handle) {
  return [`/${handle}`, `/${handle}/with_replies`];
}

/** @param {string} path */
function isAtPath(path) {
  return location.pathname.toLowerCase() === path.toLowerCase();
}

function isOnOwnProfile() {
  const handle = signedInXHandle();
  return handle !== undefined && [...timelinePaths(handle), `/${handle}/all`].some(isAtPath);
}

/**
 * @param {Element} article
 * @param {string} selector
 * @returns {HTMLElement | undefined} the first match that is not part of a quoted post
 */
function findOutsideQuote(article, selector) {
  return selectAll(article, selector).find(
    (match) => !article.contains(match.closest(TIMELINE_SELECTORS.quote)),
  );
}

/**
 * The account's own posts among those in the page just now. The permalink says whose a post is.
 * @param {string} handle
 */
function ownPostElements(handle) {
  return selectAll(document, TIMELINE_SELECTORS.post).flatMap((article) => {
    const time = findOutsideQuote(article, TIMELINE_SELECTORS.time);
    const [, author, , id] = time?.closest("a")?.pathname.split("/") ?? [];
    const isOwn = author?.toLowerCase() === handle.toLowerCase() && isPostId(id);
    if (!time || !isOwn || article.closest(TIMELINE_SELECTORS.advertisement)) return [];
    return [{ id, article, time, textElement: findOutsideQuote(article, TIMELINE_SELECTORS.text) }];
  });
}

/**
 * @param {ReturnType<typeof ownPostElements>[number]} shown
 * @returns {TimelinePost}
 */
function readShownPost({ id, article, time, textElement }) {
  return {
    id,
    text: textElement ? new TextMap(textElement).text : "",
    created_at: time.getAttribute("datetime") ?? undefined,
    // The page cuts long posts, hides leading mentions and may translate, so what it shows must
    // never replace the text as written.
    truncated: true,
    has_media: findOutsideQuote(article, TIMELINE_SELECTORS.media) !== undefined,
  };
}

/**
 * @param {string} handle
 * @returns {TimelineProfile}
 */
function readShownProfile(handle) {
  /** @param {string} selector */
  const textOf = (selector) => {
    const field = document.querySelector(`${TIMELINE_SELECTORS.column} ${selector}`);
    return field instanceof HTMLElement ? new TextMap(field).text : undefined;
  };
  const { name, bio, location } = TIMELINE_SELECTORS;
  return { handle, name: textOf(name), bio: textOf(bio), location: textOf(location) };
}
