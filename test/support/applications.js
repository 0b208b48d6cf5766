export const PENDING = 'applications/pending';

export const FILLED = `# Application: Tidewater Labs

## Organization Information

- **Organization Name:** Tidewater Labs [Acquired]
- **Location:** Bremen

## Job Information

**Job Title:** Platform Engineer

## Job Description Summary

### Responsibilities

- Run the build farm

### Required Skills

- A doctorate [PhD] is welcome, see [the posting](https://example.com/job)

## Match Strategy

[Describe why you fit]
`;

export const UNFILLED = `# Application

## Organization Information

**Organization Name:** [Organization name]

## Job Information

**Job Title:** To be filled

## Job Description Summary

### Responsibilities

- [...]

### Required Skills

Add information here
`;

export function application(name, text = FILLED) {
  return { [`${PENDING}/${name}/application.md`]: text };
}
