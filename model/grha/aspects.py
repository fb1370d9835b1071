"""The aspects of a life that a post can reveal, and how each is explained to the user."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Aspect:
    label: str
    misuse: str
    has_evidence: bool = True  # False where the whole post shows it, and no words in particular.


NEUTRAL = "neutral"

# The order is that of the network's outputs.
ASPECTS = {
    NEUTRAL: Aspect("Nothing personal", "This says nothing about your life.", False),
    "full_name": Aspect("Your name", "Your name ties this account to public records about you."),
    "age": Aspect("Your age", "Your age gives away your birth year, which is used to check identity."),
    "birthday": Aspect("Your birthday", "A birth date helps someone pass as you with a bank."),
    "gender": Aspect("Your gender", "It narrows down who you are and can draw harassment."),
    "religion": Aspect("Your religion", "People can be targeted or turned down for their beliefs."),
    "contact": Aspect("Contact or ID details", "Strangers can use these to reach, scam or impersonate you."),
    "home_address": Aspect("Where you live", "Someone could use this to find your home."),
    "education": Aspect("Your education", "A school shows where to find you and answers security questions."),
    "occupation": Aspect("Your job", "Your job helps to identify you and makes scams more convincing."),
    "employer": Aspect("Your employer", "Anyone can turn up at your work or send your posts there."),
    "salary": Aspect("Your pay", "Your pay can attract scammers and weaken your hand with employers."),
    "relationship_status": Aspect("Your relationship", "It hints at who you live with, and romance scams feed on it."),
    "family": Aspect("Your family", "Scammers use family details to pose as a relative in need."),
    "friendship": Aspect("Your friends", "Someone could reach you through a friend, or pose as one."),
    "current_location": Aspect("Where you are", "It shows where to find you, and that you are not at home."),
    "place_to_go": Aspect("Where you will be", "It tells people where to find you and when your home is empty."),
    "activity_home": Aspect("Life at home", "It shows when you are in, alone or asleep.", False),
    "activity_work": Aspect("Life at work", "It shows your hours and what you do with them.", False),
    "activity_outside": Aspect("Being out", "It shows your routine and when you are away.", False),
    "health_condition": Aspect("Your health", "Employers and insurers may treat you differently for it."),
    "treatment": Aspect("Your treatment", "A medicine or appointment points to the condition behind it."),
    "drugs_alcohol": Aspect("Drink or drugs", "Employers, insurers and police can hold this against you."),
    "positive_emotion": Aspect("Good feelings", "Moods help advertisers and scammers pick their moment.", False),
    "negative_emotion": Aspect("Low feelings", "Manipulators look for people who are having a hard time.", False),
    "general_complaint": Aspect("A complaint", "Complaints add up to a picture of your daily life.", False),
    "direct_complaint": Aspect("A complaint about someone", "It can reach the person you mean, or your boss.", False),
    "graduation": Aspect("Your graduation", "It gives away your rough age and leads to your school."),
    "career_promotion": Aspect("A new job or promotion", "New starters are a favourite target of fake-boss scams."),
    "status_change": Aspect("A life change", "Scammers time their approach to moves, break-ups and job losses."),
    "becoming_parent": Aspect("Pregnancy or a new baby", "Employers and advertisers may act on it before you want."),
    "passing_away": Aspect("A death", "Scammers target the bereaved, and burglars watch for funerals."),
    "sexuality": Aspect("Your sexuality", "It can be used to out, harass or blackmail you."),
    "politics": Aspect("Your politics", "Political views can cost a job or draw abuse."),
    "origin": Aspect("Your origin", "Origin or immigration status can be used to discriminate or report you."),
    "finances": Aspect("Your money", "Debts and windfalls both attract fraud."),
    "legal": Aspect("Legal matters", "This can be used against you in court or in a background check."),
    "other_person": Aspect("Someone else's private life", "It exposes a person who did not choose to share it."),
}
NAMES = tuple(ASPECTS)
PAPER_NAMES = NAMES[:32]  # Those of Song et al. (2018).
