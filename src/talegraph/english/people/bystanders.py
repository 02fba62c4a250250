"""Capitalised words that look like characters and seldom are. One that speaks in a story is taken for one."""

from talegraph.english.dates import FEASTS, MONTHS_AND_WEEKDAYS
from talegraph.english.people.nouns import STYLES

OATHS = frozenset(
    """god gods lord christ jesus heaven heavens providence jove jupiter gad gosh golly goodness mercy devil
    satan almighty allah dieu gott nature fate fortune destiny creator maker saviour savior hell lor lordy
    laws zounds amen alas fie jesu""".split()
)

CALENDAR = (MONTHS_AND_WEEKDAYS | FEASTS) - {"april", "may", "june", "august"}  # these are given names too

# Authors, artists and figures of history and myth whom novels cite by one name.
CELEBRITIES = frozenset(
    """shakespeare shakspeare milton homer virgil dante plato aristotle socrates cicero chaucer byron shelley
    keats wordsworth tennyson dickens thackeray goethe voltaire rousseau balzac racine moliere cervantes
    tolstoy turgenieff turgenev ibsen darwin euclid plutarch ovid petrarch spenser dryden coleridge cowper
    ruskin mozart beethoven chopin wagner handel bach schubert schumann raphael titian rembrandt michelangelo
    napoleon bonaparte caesar nero moses solomon apollo venus cupid hercules zeus adonis""".split()
)

BRANDS = frozenset(
    """google instagram facebook twitter tiktok snapchat whatsapp youtube netflix spotify amazon uber lyft
    reddit tinder zoom skype slack discord wikipedia ebay etsy airbnb paypal venmo microsoft apple iphone ipad
    xbox playstation nintendo sony samsung ikea walmart tesco costco starbucks nike adidas coke pepsi toyota
    honda volvo subaru tesla chevy bmw lego disney fedex gmail linkedin""".split()
)

# The last word of a place's or a body's name.
PLACE_WORDS = frozenset(
    """street road lane avenue square place park house hall court manor lodge cottage farm abbey castle church
    hotel inn club school college hospital station bridge river lake hill hills mountain mountains valley
    creek island bay point town city county company bank gardens wood woods end row office""".split()
)

STAGE_WORDS = frozenset("enter exit exeunt re-enter manet manent aside within all both omnes int ext".split())

FORMS_OF_ADDRESS = STYLES.union(
    "grace honour honor worship ma'am dear darling messrs sirs gentlemen sirrah friend".split()
)
