// Like X, this draws only the posts near the screen, only on animation frames, and asks for the
// next page when the end of the list comes into view.

const ROW_HEIGHT = 110;
const { user, operations, transport, renders } = JSON.parse(
  document.getElementById("setup").textContent,
);
const list = document.getElementById("list");
const [, handle, tab] = location.pathname.split("/");
const rows = [];
const cells = new Map();
let cursor;
let mayLoad = true;
let failed = false;

function create(tag, attributes, ...children) {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  created.append(...children.filter(Boolean));
  return created;
}

const part = (testid, ...children) => create("div", { "data-testid": testid }, ...children);
const detailsOf = (node) => node.legacy ?? node.details;

async function callApi(operation, variables, method = "GET") {
  const query =
    method === "GET" ? `?variables=${encodeURIComponent(JSON.stringify(variables))}` : "";
  const url = `/i/api/graphql/aB3_x-9/${operation}${query}`;
  const body = method === "GET" ? undefined : JSON.stringify({ variables });
  const headers = {
    "content-type": "application/json",
    "x-client-transaction-id": "signed-by-the-page",
  };
  if (transport === "fetch") return (await fetch(url, { method, headers, body })).json();
  const request = new XMLHttpRequest();
  request.open(method, url);
  for (const header of Object.entries(headers)) request.setRequestHeader(...header);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body);
  });
  return JSON.parse(request.responseText);
}
window.callApi = callApi;

function drawText(escaped) {
  const text = new DOMParser().parseFromString(escaped, "text/html").body.textContent;
  const pieces = text.replace(/^(@\w+ )+/, "").split(/(\p{Extended_Pictographic})/u);
  const drawn = pieces.map((piece, index) =>
    index % 2 ? create("img", { alt: piece }) : create("span", {}, piece),
  );
  return part("tweetText", ...drawn);
}

function drawTweet(tweet, isQuote) {
  const { id_str, full_text, created_at, retweeted_status_result } = detailsOf(tweet);
  if (retweeted_status_result) {
    return [part("socialContext", "You reposted"), ...drawTweet(retweeted_status_result.result)];
  }
  const author = tweet.core.user_results.result;
  const { screen_name } = author.core ?? detailsOf(author);
  const time = create("time", { datetime: new Date(created_at).toISOString() }, "24 Nov");
  const permalink = create("a", { href: `/${screen_name}/status/${id_str}` }, time);
  const quoted = tweet.quoted_status_result?.result;
  return [
    part("User-Name", `@${screen_name} · `, isQuote ? time : permalink),
    drawText(full_text),
    tweet.note_tweet && part("tweet-text-show-more-link", "Show more"),
    quoted && create("div", { role: "link" }, ...drawTweet(quoted, true)),
  ];
}

function drawCell({ tweet_results, promotedMetadata }, index) {
  const article = create("article", { "data-testid": "tweet" }, ...drawTweet(tweet_results.result));
  const cell = part(
    "cellInnerDiv",
    promotedMetadata ? part("placementTracking", article) : article,
  );
  cell.style.transform = `translateY(${index * ROW_HEIGHT}px)`;
  return cell;
}

function draw() {
  list.style.height = `${rows.length * ROW_HEIGHT}px`;
  const { top, bottom } = list.getBoundingClientRect();
  for (const [index, row] of rows.entries()) {
    const y = top + index * ROW_HEIGHT;
    const isNear = renders && y > -innerHeight && y < 2 * innerHeight;
    if (isNear && !cells.has(index)) cells.set(index, list.appendChild(drawCell(row, index)));
    if (!isNear) {
      cells.get(index)?.remove();
      cells.delete(index);
    }
  }
  const isEndNear = bottom < innerHeight + 300;
  if (failed && !isEndNear) [failed, mayLoad] = [false, true];
  if (isEndNear && mayLoad) loadPage();
}

async function loadPage() {
  mayLoad = false;
  try {
    const operation = operations[tab === "with_replies" ? 1 : 0];
    const { result } = (await callApi(operation, { userId: user.id, count: 20, cursor })).data.user;
    const { instructions } = (result.timeline ?? result.timeline_v2).timeline;
    const { entries } = instructions.at(-1);
    const pin = cursor ? undefined : instructions[0].entry;
    cursor = entries.pop().content.value;
    for (const { content } of pin ? [pin, ...entries] : entries) {
      const items = content.items?.map(({ item }) => item.itemContent) ?? [content.itemContent];
      rows.push(...items.filter((item) => item.tweet_results.result.core));
    }
    mayLoad = entries.length > 0;
  } catch {
    failed = true;
  }
  requestAnimationFrame(draw);
}

async function drawProfile() {
  const { result } = (await callApi("UserByScreenName", { screen_name: handle })).data.user;
  const details = detailsOf(result);
  document
    .getElementById("profile")
    .append(
      part("UserName", create("span", {}, (result.core ?? details).name)),
      part("UserDescription", (result.profile_bio ?? details).description),
      part("UserLocation", (result.location ?? details).location),
    );
  // The picture rail is a timeline too, and its end says nothing about the posts.
  callApi("UserMedia", { userId: user.id, count: 20 });
}

const profileLink = { "data-testid": "AppTabBar_Profile_Link", href: `/${user.handle}` };
document.querySelector("nav").append(create("a", profileLink, "Profile"));
if (handle === user.handle) {
  addEventListener("scroll", () => requestAnimationFrame(draw));
  drawProfile();
  loadPage();
}
