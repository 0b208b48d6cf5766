import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const users = [
  { email: 'lena@example.com', password: 'lena-lends-1', role: 'librarian' },
  { email: 'mia@example.com', password: 'mia-reads-1', role: 'member' },
  { email: 'max@example.com', password: 'max-reads-1', role: 'member' },
];
const sessions = new Map();
const books = new Map();
const reviews = new Map();
const reviewers = new Map();
let lastId = 0;

function demand(holds, status, message) {
  if (!holds) throw Object.assign(new Error(message), { status });
  return holds;
}

const isWithin = (value, lowest, highest) => Number.isInteger(value) && value >= lowest && value <= highest;
const findBook = (id) => demand(books.get(id), 404, 'Book not found');
const findReview = (id) => demand(reviews.get(id), 404, 'Review not found');

function bookFields({ title, genre, copies }) {
  demand(typeof title === 'string' && title !== '', 400, 'Title is required');
  demand(title.length <= 80, 400, 'Title is too long');
  demand(['fiction', 'science', 'history'].includes(genre), 400, 'Unknown genre');
  demand(isWithin(copies, 1, 50), 400, 'Copies must be from 1 to 50');
  return { title, genre, copies };
}

function logIn({ body: { email, password } }) {
  demand(typeof email === 'string' && typeof password === 'string', 400, 'Email and password are required');
  const user = users.find((each) => each.email === email && each.password === password);
  demand(user, 401, 'Wrong email or password');
  const token = randomUUID();
  sessions.set(`Bearer ${token}`, user);
  return [200, { token, role: user.role }];
}

function createBook({ body }) {
  const fields = bookFields({ copies: 1, ...body });
  demand(/^\d{13}$/.test(body.isbn), 400, 'ISBN must have 13 digits');
  const isNew = [...books.values()].every(({ isbn }) => isbn !== body.isbn);
  demand(isNew, 409, 'ISBN is already in the catalogue');
  const book = { id: ++lastId, isbn: body.isbn, ...fields };
  books.set(book.id, book);
  return [201, book];
}

function listBooks({ query }) {
  return [200, [...books.values()].filter(({ genre }) => genre === (query.get('genre') ?? genre))];
}

function updateBook({ id, body }) {
  const changed = { ...findBook(id), ...bookFields(body) };
  books.set(id, changed);
  return [200, changed];
}

function deleteBook({ id }) {
  findBook(id);
  books.delete(id);
  for (const review of reviews.values()) if (review.bookId === id) reviews.delete(review.id);
  return [204];
}

function createReview({ user, body: { bookId, stars, comment = '' } }) {
  demand(Number.isInteger(bookId), 400, 'A book is required');
  demand(isWithin(stars, 1, 5), 400, 'Stars must be from 1 to 5');
  demand(typeof comment === 'string' && comment.length <= 200, 400, 'Comment is too long');
  findBook(bookId);
  const review = { id: ++lastId, bookId, stars, comment };
  reviews.set(review.id, review);
  reviewers.set(review.id, user);
  return [201, review];
}

function deleteReview({ id, user }) {
  findReview(id);
  demand(reviewers.get(id) === user, 403, 'Not your review');
  reviews.delete(id);
  return [204];
}

const routes = {
  'POST /api/auth/login': ['public', logIn],
  'POST /api/books': ['librarian', createBook],
  'GET /api/books': ['user', listBooks],
  'GET /api/books/:id': ['user', ({ id }) => [200, findBook(id)]],
  'PUT /api/books/:id': ['librarian', updateBook],
  'DELETE /api/books/:id': ['librarian', deleteBook],
  'POST /api/reviews': ['user', createReview],
  'GET /api/reviews/:id': ['user', ({ id }) => [200, findReview(id)]],
  'DELETE /api/reviews/:id': ['user', deleteReview],
};

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const route = routes[`${request.method} ${pathname.replace(/\d+$/, ':id')}`];
  const [access, handle] = demand(route, 404, 'No such endpoint');
  const user = sessions.get(request.headers.authorization);
  demand(access === 'public' || user, 401, 'Sign in first');
  demand(access !== 'librarian' || user.role === 'librarian', 403, 'Librarians only');
  const body = await json(request).catch(() => ({}));
  return handle({ user, body, query: searchParams, id: Number(pathname.split('/').at(-1)) });
}

if (process.argv.includes('--version')) {
  console.log('library 1.0');
} else {
  createServer(async (request, response) => {
    const [status, body] = await answer(request).catch((error) => [
      error.status ?? 500,
      { error: error.message },
    ]);
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
  }).listen(process.env.PORT, '127.0.0.1');
}
