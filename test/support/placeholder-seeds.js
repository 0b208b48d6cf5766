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
(»describe the fallback here)
Notes: (»to be added)
Approved by: »________
»Fill this in before review
»Replace this text with your own summary.
**Impact:** »[High/Medium/Low]
- [ ] T014 Create »[Entity] model
Title: "»[Working title]"
The retention period is »to be confirmed.
As an »[type of user], I want reports
THE Billing Service SHALL »[do something]
WHILE »[in a given state] THE Pump SHALL stop
WHERE »[feature is included] THE App SHALL sync
- **FR-020**: Users MUST be able to »[key interaction]
- **SC-002**: Handles »[volume] without slowing
**Independent Test**: »[How this can be tested on its own]
**Language/Version**: »[e.g., Python 3.12 or NEEDS CLARIFICATION]
**Storage**: »[if applicable, e.g., files or N/A]
»[Extract from the spec: main requirement and approach]
»[Gates determined from the constitution file]
## Phase 5: »[Phase Name]
- »[Assumption about target users]
»[Overview of the design]
»[State the problem being solved]
»[Outline next steps]
»[Provide evidence]
»[Attach screenshots]
»[Include metrics where possible]
»[TODO: ask legal]
»[to be determined]
»[Not yet written]
»[Content pending]
»[INSERT TABLE]
»[COMPANY]
»[Your Full Name]
»[Section content]
»[Details go here]
»[More to come]
»[???]
Due: »TBD
Cost: »TBC
»TBD.
Capacity is »TBD pending the load test.
Schema: »to be defined
»To be populated from the job posting
»To be added.
»TODO(ana): finish this
»Todo
Open points: »...
»Write a short summary here.
»Insert details here
»Put the acceptance criteria here
»Content goes here.
»Placeholder text
»Not yet filled in
»Fill in
Version: »x.y.z
Phone: »XXX-XXX-XXXX
Signed: »______
**Industry:** »[Industry or sector]
**Website:** »[URL]
**Size:** »[Number of employees]
**Reference:** »[Job ID]
**Start:** »[Month Year]
**Seniority:** »[Junior/Mid/Senior]
**Recruiter:** »[Recruiter's name]
**Source:** »[Where you found the posting]
**Tone:** »[formal or casual]
**Deciders:** »[everyone involved in the decision]
- »[Requirement one]
- »[Nice-to-have 3]
- »[Bullet point]
- »[Another risk]
- »[Goal A]
- Good, because »[argument a]
- Bad, because »[drawback]
1. »[First step]
»[Who is affected, and how?]
»[Is there a workaround?]
»[A few lines about the company's mission]
»[3-5 bullet points]
»[In one sentence, say what changes]
»[Replace with the real endpoint]
»[Copy the error message]
| »[Metric] | 10 | 20 |
| Alice | »[Role] |
| Q3 | »[milestone] | open |
| Auth | »TODO |
We chose »[option] because it is cheap.
Contact »[support email] for help.
The API returns »[response format] to the caller.
It must finish in »[X] seconds.
I admire »[Company]'s work on rail.
This replaces »[existing system].
Ship by »[target date].
»<Explain the motivation>
»<TODO>
Team: »<team name>
# »<Title of the RFC>
»<what changes for users>
Name: »{{name}}
Date: »{{ date }}
Prepared for »{{CLIENT_NAME}} in May.
# »{short title of solved problem}
»{List the consequences}
Fallback: (»TBD)
*»Describe your approach here.*
**»[Add diagram]**
Exact limits are yet »to be determined.
As a »[kind of customer], I want to pause my plan, so that I pay less
As an auditor, I want »[what they want], so that I can sign off
As a nurse, I want a shift view, so that »[reason]
1. WHEN »[user action] THE Portal SHALL save a draft
2. IF »[error condition] THEN THE Portal SHALL roll back
3. THE »[component] SHALL retry three times
4. THE Portal SHALL lock the account after »[number] attempts
5. THE Portal SHALL keep invoices for »TBD years
6. WHERE »[optional feature] THE Portal SHALL show a badge
7. WHEN a file arrives THE Scanner SHALL »[describe the behaviour]
### Requirement 7: »[Requirement Title]
# »[Product] launch plan
## »[Option 2 name]
# ADR-»[NNNN]: Use a queue
# RFC: »<short name>
**Author(s):** »[Names]
**Last updated:** »[Month DD, YYYY]
**Sponsor:** »[Executive sponsor]
**Epic:** »[JIRA-XXXX]
**Effort:** »[S/M/L]
**Budget:** »[Amount in EUR]
**Audience:** »[Who will read this]
**Supersedes:** »[ADR number, if any]
**Team size:** »[Headcount]
**Founded:** »[Year founded]
**Headquarters:** »[Headquarters]
**Notice period:** »[x weeks]
**Referral:** »[Yes/No]
**Portfolio:** »[link]
**Employment type:** »[Full-time, part-time or contract]
**Tech stack:** »[Languages and frameworks used]
**Mission:** »[Mission statement from their website]
- »[Main duty]
- »[Skill 2]
- »[Achievement with numbers]
- »[Something we will not do]
- »[Open question]
- »[Trade-off we accept]
- [ ] »[Task description]
1. »[Step to reproduce]
»[Summarise the incident in a paragraph]
»[Tell the story of how the user gets here]
»[Sketch the data flow]
»[What does success look like?]
»[Delete this section if it does not apply]
»[Background and motivation]
»[This section will be completed after the review]
»[Diagram goes here]
»[Keep it under 200 words]
»[TBC with finance]
»[to do]
»[ENTER AMOUNT]
»[Screenshot]
*»[No more than three goals]*
| »[Date] | First draft | Kim |
| Churn | 4% | »[goal] |
| Vendor lock-in | »[Likelihood] | Low |
| Beta | »TBA | Web team |
The outage lasted »[duration] and hit two regions.
We will migrate from »[old system] by June.
I have »[X] years of experience in logistics.
My work at »[Previous Employer] cut costs by a fifth.
Sincerely, »[Applicant]
Alerts go to »[Slack channel] during office hours.
The cache is kept in »[database] for a day.
Revenue should grow by »XX% in the first year.
Reviewed by: »<reviewer>
Repository: »<repo-url>
»<List any prior art>
»<Why is this the best design?>
- »<first alternative>
Service: »{{service_name}}
Hello »{{first_name}}, thanks for your time.
»{{ summary }}
Deciders: »{list everyone involved}
»{Why this option was rejected}
Pricing: »TBD
»TBD - waiting for the vendor
The owner of this service is »TBD.
»TODO: add the sequence diagram
»TODO add numbers
Error codes: »todo
»To be filled in by the author
Go-live: »To be agreed
»To be defined in the design phase.
Test plan: »to be written
»Add your motivation here.
»Describe the rollout here
»Type your answer here
»Summary goes here...
»Lorem ipsum.
»Work in progress
Benchmarks: »coming soon
Manager: »__________
Effective date: »DD/MM/YYYY
Contact: »(insert name)
Dependencies: »...
## Sprint 2: »[Focus]
Costs fall by »[Z]% a year.
It costs »€XX a seat.`.split('\n');

export function splitSeed(seed) {
  return { line: seed.replace('»', ''), offset: seed.indexOf('»') };
}
