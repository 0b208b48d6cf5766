/** Two batches of 100 lines for measuring, marked like the seeds. A figure for new wording needs a batch that nobody has run yet. */
export const TRIAL = `As a »[primary persona], I want to see my balance, so that I avoid fees
As a driver, I want to »[perform some task], so that I finish early
As a teacher, I want a roster, so that »[business value]
1. WHEN »[something happens] THE Kiosk SHALL print a ticket
2. WHILE »[precondition] THE Kiosk SHALL dim its screen
3. THE Kiosk SHALL »[system behavior]
4. THE Kiosk SHALL time out after »[TBD] seconds
5. IF the card is refused THEN THE Kiosk SHALL show »[error message]
6. THE Kiosk SHALL support »[max concurrent users] sessions
7. THE Kiosk SHALL encrypt data with »TBD
### Requirement 2: »[Area of functionality]
# Postmortem: »[Incident name]
## Milestone 3 - »[Theme]
# »[Service] runbook
### »[Alternative B]
**Severity:** »[SEV-1 / SEV-2 / SEV-3]
**On call:** »[Engineer on duty]
**Detected at:** »[HH:MM UTC]
**Customer:** »[Account name]
**Approver:** »[Name and title]
**Review by:** »[YYYY-MM-DD]
**Tracking issue:** »[#issue]
**Quarter:** »[Q1-Q4]
**Cost centre:** »[Code]
**Department:** »[Department or unit]
**Application channel:** »[LinkedIn, referral, job board]
**Contract:** »[Permanent/Temporary]
**Culture:** »[Values that stood out to you]
**Languages:** »[Required languages]
**Visa:** »[Sponsorship available?]
**Travel:** »[Percentage]
**Job posting:** »[Paste URL]
- »[Core competency]
- »[Preferred qualification 1]
- »[Perk or benefit]
- »[Lesson learned]
- »[Thing that went well]
- »[Upstream dependency and its owner]
- [ ] »[Follow-up action]
2. »[Next step in the flow]
»[Give a high-level picture of the system]
»[Walk through the failure, minute by minute]
»[Discuss other designs and why they lost]
»[How will we know that it worked?]
»[Are there legal or privacy concerns?]
»[1 paragraph, no jargon]
»[Remove if not relevant]
»[Architecture diagram]
»[To be completed after the interview]
»[Auto-populated from the posting]
»[Needs input from design]
»[EXECUTIVE SUMMARY]
»[add rows as needed]
_»[Free text]_
> »[Customer quote]
| »[Competitor] | yes | no |
| Sign-ups | 1,200 | »[Target] |
| Data loss | High | »[How we reduce it] |
| Launch | »TBD | Sam |
| v0.1 | »[Your name] | Draft |
About »[number of users] people were locked out.
The fix was deployed at »[time] by the platform team.
I was glad to see the opening for »[Job Title] on your site.
At »[Current Company], I led a team of six.
I would bring »[relevant strength] to the role.
This proposal asks for »[budget] over two years.
Backups are copied to »[region] every night.
Load time must fall by »[Y]% on mobile.
Please reply by »[deadline].
The contract is worth $»XXX a month.
Maintainer: »<name of maintainer>
Tracking link: »<URL>
»<Summarize the proposal in a few lines>
»<Things that are out of scope>
## »<Feature name>
Environment: »{{environment}}
This agreement is with »{{vendor_name}} only.
- »{{risk_1}}
Author: »{Author Name}
»{Explain how the decision will be checked}
* »{driver 1, e.g., a force or concern}
Support hours: »TBD
»TBD after the spike
Whether we shard is still »TBD.
Venue: »TBC
»TODO: link the dashboard
»TODO - get sign-off
Alerting: »FIXME
»To be filled out later
Root cause: »To be determined
»To be provided by the customer.
Migration plan: »to be discussed
»Enter the project goals here
»List your assumptions here.
»Your notes here
»Details to follow.
»Lorem ipsum dolor sit amet, consectetur
Signature: »_____________
Expires: »MM/DD/YYYY
Escalation path: »(to be confirmed)
**Product owner:** »[Name of product owner]
**Target release:** »[Release version or date]
»[Summarise the problem in two or three sentences]
»[List the teams affected by this change]
- »[First responsibility]
- »[Required skill 1]
- »[Link to the design mock-ups]
The rollout starts on »[start date] for all tenants.
Contact »[email address] for access.
Salary range: »[Salary range, if known]
Hiring manager: »[Hiring manager's name]
»[Paste the job description here]
»[Why is this change needed now?]
»[What could go wrong, and how would we notice?]
»[Optional: background reading]
»[Enter the customer's legal name]
»[Provide a short rationale]
»[Outline the migration steps]
»[State the expected outcome]
»[Identify the main risks]
»[Specify the retention period]
»[Briefly explain the trade-offs]
»[Document any assumptions]
»[One-line summary]
»[Your answer]
»[Company]
Department: »[Department]
Location: »[City, Country]
Decision date: »[YYYY-MM-DD]
Status: »[Proposed | Accepted | Rejected]
Priority: »[High/Medium/Low]
Version: »[x.y.z]
Ticket: »[TICKET-ID]
Service: »[SERVICE_NAME]
Repository: »[repo-url]
As a »[type of user], I want to export reports so that I can share them
I want to filter orders so that »[reason]
WHEN »[user action] THEN the system SHALL save the draft
THE Billing Service SHALL »[do something]
The limit is »[N] requests a minute.
Uptime must exceed »[X]% each month.
»[Placeholder]
»[placeholder text]
»[TODO]
»[TODO: add sequence diagram]
»[To be completed by the reviewer]
»[to be confirmed]
»[Fill in after the kickoff]
»[INSERT NAME]
»[e.g. PostgreSQL, Redis]
»[Description goes here]
»[Details to follow]
»[Pending input from legal]
»[Replace with the real endpoint]
»[Section content]
Reviewer: »<reviewer name>
»<Describe the current behaviour>
Owner: »<team>
Due: »<date>
»<insert diagram here>
Maintainer: »<your name>
Project: »{{project_name}}
Author: »{{ author }}
Deciders: »{list everyone involved in the decision}
Customer: »{Customer name}
Estimated effort: »TBD
The retention period is »TBD.
Go-live: »TBC
Sponsor: »T.B.D.
Budget owner: »To be determined
Success metric: »to be defined
Test plan: »To be written
Security review: »To be completed
Dependencies: »to be added
Open questions: »To be filled in
Timeline: »To be confirmed
»TODO: describe the rollback procedure
- »TODO write acceptance tests section
»FIXME: numbers are made up
»Add details here
»Add your notes here.
»Insert description here
»Describe the solution here.
»Write a short summary here
»Enter text here
»Your text here
»Description goes here
»Content goes here.
»Lorem ipsum dolor sit amet, consectetur adipiscing elit.
»Fill this in before review.
»Replace this text with your own.
»Coming soon
Approver: »???
Cost centre: »XXX
Phone: »XXX-XXX-XXXX
Signed by: »__________
Date: »YYYY-MM-DD
Notes: »...
Risks: »[…]
Summary: »(to be filled)`.split('\n');
