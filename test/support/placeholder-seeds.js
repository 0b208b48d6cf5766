/** Lines of half-filled templates, model-written and model-labelled. A » stands before each placeholder. */
export const SEEDS = `**Objective:** As a »[role], I want to export orders, so that I can audit them
As a buyer, I want »[capability], so that I save time
As a buyer, I want alerts, so that »[benefit]
1. WHEN »[triggering event] THE System SHALL log it
2. IF the disk is full THEN THE System SHALL »[expected response]
3. THE »[System Name] SHALL keep a log
4. THE Gateway SHALL answer within »TBD ms
- **FR-009**: System MUST »[specific capability, e.g., "let users reset a password"]
- **FR-010**: System MUST keep data for »[NEEDS CLARIFICATION: how long?]
- **SC-004**: »[Measurable metric, such as time to first order]
### User Story 4 - »[Brief Title] (Priority: P3)
# Feature Specification: »[FEATURE NAME]
**Created**: »[DATE]
**Branch**: »[###-feature-name]
**Why this priority**: »[Explain the value and its rank]
**Given** »[initial state], **When** the page loads, **Then** a list shows
- What happens when »[boundary condition]?
»[Describe this journey in plain language]
»[Insert architecture diagram]
»[Add more requirements as needed]
»[To be filled]
»[TBD]
»[...]
- »[…]
Owner: »TBD
Reviewer: »tbd
Launch date: »TBA
Budget: »To be determined
Rollback plan: »to be decided later
»To be completed by the security team
»TODO: write the migration steps
- »TODO
»FIXME: these numbers are made up
»Add information here
»Enter your notes here.
»Your text here
»Description goes here
»Lorem ipsum dolor sit amet
»Coming soon
_»To be written_
Risks: »???
Ticket: »XXX
Date: »YYYY-MM-DD
**Company:** »[Company Name]
**Hiring manager:** »[Name, if known]
**Salary:** »[Salary range]
**Location:** »[City, Country]
**Contact:** »[email address]
**Deadline:** »[DD/MM/YYYY]
**Work model:** »[Remote/Hybrid/On-site]
**Status:** »[Proposed | Accepted | Rejected]
- »[Responsibility 1]
- »[Key skill #2]
- »[First key message]
- »[What makes you a good fit?]
»[Why are we doing this now?]
»[2-3 sentences on the problem]
»[One paragraph summary]
»[Paste the job posting below]
»[e.g., PostgreSQL 16]
»[Link to the design file]
»[List the affected services]
»[Optional: anything else worth noting]
»[Short description of the change]
»[Author]
»[PLACEHOLDER]
»[fill in]
»[your answer]
»[Pros and cons of this option]
»[Mitigation strategy]
| Latency | »[target value] | p95 |
| »[Risk description] | High | Retry |
| Storage | »TBD | Ops |
Dear »[Hiring Manager],
I am applying for the »[Position] role at your firm.
We expect »[X]% fewer support tickets.
The service handles »[N] requests a second.
This affects »[team or service] directly.
Sign-off is needed from »[approver] before launch.
The rollout starts on »[start date] and takes a week.
»<Describe the problem>
»<insert link>
Author: »<your name>
Project: »<project name>
Summary: »<one-line summary>
Owner: »{{owner}}
# »{{PROJECT_NAME}} design
Welcome to »{{ product name }}.
Chosen option: »{title of option 1}
»{Describe the context in two or three sentences}
Decision: »{decision}
»(describe the fallback here)
Notes: »(to be added)
Approved by: »________
»Fill this in before review
»Replace this text with your own summary.
**Impact:** »[High/Medium/Low]
- [ ] T014 Create »[Entity] model
Title: "»[Working title]"
The retention period is »to be confirmed.`.split('\n');

export function splitSeed(seed) {
  return { line: seed.replace('»', ''), offset: seed.indexOf('»') };
}
