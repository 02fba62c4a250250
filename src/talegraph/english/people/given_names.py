"""Given names: the gender that they usually carry, and their familiar forms."""

import re
from functools import cache

# Each entry is a name, then its familiar forms.
_WOMEN = """
abigail/abby/abbie/gail ada adaeze/ada adela adelaide/addie adele adeline/addie adriana/adri agatha/aggie
agnes/aggie agneta agnieszka aiko aisha akiko akua alejandra/ale alessandra
alexandra/sasha/alex/lexi/sandy/alexa alice/allie alicia alina alison/ali/allie althea alyssa amabel
amanda/mandy amara amelia/milly/emmy/millie/mia amelie amina amira amy ana anastasia/nastya/stacy/ana
andrea/andi angela/angie angelica anika anita anjali ann/annie/nan/nancy anna/annie/annette/anya annabel
annabelle anne/annie/nan/nancy annika antoinette/toni antonia/toni anya aoife arabella/bella aria ariana/ari
asha ashley/ash astrid audrey augusta/gussie aurelia aurora ava avdotya/dunya ayesha ayse barbara/babs/barb
beatrice/bea/trixie/bee beatrix beatriz/bea becca belinda bernadette/bernie bernice bertha beryl bethan
bethany/beth bianca birgit blanche bonnie brenda brianna/bri bridget/biddy/bridie brigitte brittany/britt
bronwen brooke caitlin/cait camila camilla camille/cami candace/candy cara carla carmela carmen carol carolina
caroline/carrie/caro/carol/callie cassandra/cass/cassie catalina
catherine/kitty/kate/katie/cathy/katya/cat/cath catriona cecile cecilia/celia/cissy/cece cecily/cissy celeste
celine chantal charity charlotte/lottie/charlie chelsea cheryl chiamaka chiara chioma chloe
christina/chrissie/tina/chris/christy christine/chris/chrissie ciara claire clara clarissa/clary claudia
clementine/clem cleo colette colleen concetta constance/connie consuelo cora cordelia cornelia courtney
cristina crystal cynthia/cindy daisy dana daniela/dani danielle/dani daphne daria/dasha darlene
deborah/debby/deb/debbie deepa deirdre delia delphine denise diana/di dinah divya dolores/lola dominique donna
dora dorcas doreen doris dorothea/dolly/dodo/dora dorothy/dolly/dot/dottie/dory edith/edie edna edwina effie
eileen ekaterina/katya elaine eleanor/nell/nelly/nellie/nora/ellie/elle eleanora elena/lena eleni elif
elinor/nell/nelly elisa elisabeth elise
elizabeth/lizzy/lizzie/liz/eliza/beth/betty/betsy/bess/bessie/bessy/libby/elsie/liza/lise/izzy/lisa ella
ellen/nell/nelly/nellie elodie eloise elsa elspeth elvira emilia emily/emmy/em/emmie emma/emmy/em enid erica
erika erin esme esperanza estella estelle esther/hetty/essie ethel eudora eugenia eunice eva evangeline/evie
eve evelyn/evie faith farah farida fatima fatma fay felicia felicity/fliss fern fernanda fiona/fi flora
florence/flo/flossie frances/fanny/fran/frankie francesca/fran/frankie francoise freda freya frieda
gabriela/gabi gabriella/gabby gabrielle/gabby gail galina gemma genevieve georgia/georgie georgiana/georgie
georgina/georgie/gina geraldine gertrude/gertie/trudy gillian/gill/jill giovanna gisela giulia gladys glenda
gloria grace/gracie greta gretchen guadalupe/lupe gudrun gwendolen/gwen gwendolyn/gwen hailey halima hana
hanna hannah harriet/hattie/hatty haruka hazel heather heidi helen/nell/nelly/nellie helena/lena helene helga
henrietta/hetty/etta hepzibah hermione hester/hetty hilary hilda holly honoria hope hortense ida ilse imani
imelda imogen indira ines inez inga ingrid irene irina/ira iris irma isabel/bella/belle/izzy
isabella/bella/belle/izzy/isa isabelle/izzy/belle isla isobel/izzy ivy jacqueline/jackie jade
jane/janey/jenny/janie janet/jenny janice/jan jasmine/jas/jazz jeanette jeanne jemima jenna jennifer/jenny/jen
jessica/jess/jessie jill jimena joan joanna/jo joanne/jo jocelyn/joss jodie johanna josefina josepha
josephine/jo/josie/joey joy joyce juanita judith/judy/jude julia/jules juliana julie juliet juliette june
kamala karen karin karina katarina katharine/kitty/kate/katie/kathy katherine/kitty/kate/katie/kathy/kat/kath
kathleen/kate/kathy katrina/kat kavita kayla keiko keisha kelly kelsey kendra keziah khadija kiara
kimberly/kim kirsten kirsty kristen kristin krystyna lakshmi lara larissa latoya laura lauren lavinia/vinnie
layla leah leila lena leonora leticia letitia/letty lettice libby liesl lila lilian/lily liliana/lili lilith
lillian linda lindsay lisa livia lois lorena loretta lorna lorraine lotte louisa/lou louise/lou lourdes lucia
luciana lucille lucinda/lucy lucy ludmila luisa luna luz lydia/liddy lynn mabel madeleine/maddie
madeline/maddy/maddie madison/maddie mae maeve magda magdalena/magda/lena maisie malika mallory manuela mara
marcela marcia maren margaret/meg/maggie/madge/peggy/peg/margery/greta/mags margarita/rita margo margot
marguerite maria/masha mariam marian mariana marianne marie marilyn marina marion marisa marisol marjorie
marlene marta martha/patty/matty martina mary/molly/polly/mamie maryam mathilde matilda/tilly/mattie/maud
maura maureen maxine/max maya meera megan/meg mei melanie/mel melissa/mel/missy mercedes mercy meredith/merry
mia michaela michelle/shelly mila mildred/milly milena millicent/milly mira mirabel miranda miriam moira mona
monica monique muriel myra nadezhda/nadya nadia nadine nancy naomi nasrin natalia/natasha natalie/nat
natalya/natasha natasha/tasha/nat neha nell nessa ngozi niamh nicola/nicky nicole/nikki/nic nina nisha noemi
noor nora norah noreen norma nuala nuria odette odile oksana olena olga olive olivia/livy/liv/livvy/ollie
oonagh opal ophelia orla padma paige paloma pamela/pam parisa parvati patience
patricia/pat/patty/trish/tricia/patsy paula paulina pauline pearl penelope/penny/pen/nell petra philippa/pippa
phoebe phyllis pilar polina pooja poppy portia priscilla/prissy priya priyanka/priya prudence/prue rachael
rachel rania raquel rebecca/becky/becca/bec/bex regina renata renee rhiannon rhoda rina rita roberta rosa
rosalie rosalind/ros/roz rosamond/rosy rosamund rosario rose/rosie/rosy rosemary rowena roxanne/roxy ruby
ruth/ruthie sabine sabrina sadie sakura salma samantha/sam/sammy/sammie samira sandra saoirse sara
sarah/sally/sadie savannah scarlett selena selina selma serena shannon sharon shauna sheila shirin shirley
shreya sibyl sigrid silvia simone sinead siobhan sofia sofya/sonya solveig sonia sonja
sophia/sophy/sophie/sonya soraya stacey stella stephanie/steph sunita susan/sue/susie/susy/sukey susana
susanna/sue/susie susannah/suzy suzanne/suzy svetlana/sveta sybil sylvia sylvie tabitha tamara/tammy tamsin
tanya tara tatiana/tanya tatyana/tanya teresa/tess/tessie thea theodora/teddy/theo theresa/tess/tessie
tiffany/tiff tracy una ursula valentina/val valeria valerie/val vanessa/nessa varvara/varya vera verity
veronica/ronnie victoria/vicky/vic/tori/vicki viola violet virginia/ginny vivian/viv vivien vivienne/viv wanda
wanjiru wendy whitney wilhelmina/mina/minnie/billie willa winifred/winnie ximena yara yasmin yelena yoko
yolanda yuki yulia yumi yvette yvonne zahra zainab zara zelda zoe zofia zora zuzanna
"""
_MEN = """
aaron abdul abdullah abel abner abraham/abe/bram adam adebayo aditya adolphus adrian ahmad ahmed aidan akira
alan alasdair albert/bert/bertie/al alberto aldo alejandro aleksandr/sasha aleksei/alyosha alessandro
alexander/alex/alec/sandy/sasha/xander/lex alexei/alyosha alexey/alyosha alexis alfonso alfred/alf/alfie/fred
alfredo algernon/algy ali alistair allan alonso alvaro alvin ambrose amir amit amos anatole anders andre
andreas andrei andres andrew/andy/drew andrey angelo angus anil anselm anthony/tony/ant antoine anton antonio
anwar archibald/archie arjun armand armando arne arnold arthur/art arturo asher augustine/gus augustus/gus
austin axel barnabas barnaby/barney barry bartholomew/bart bashir basil benedict benito
benjamin/ben/benny/benjy/benji bernard/bernie bertram bilal bjorn bogdan boris bradley/brad brandon brendan
brent brett brian bruce bruno bryan caleb callum/cal calvin/cal cameron/cam carl carlo carlos cecil cedric
cesar chad charles/charlie/charley/chuck chester/chet chidi christian/chris christoph
christopher/kit/chris/topher ciaran clarence claude clayton/clay clement clifford clint clive clyde cody cole
colin connor conor conrad cormac cornelius craig cuthbert cyril cyrus dale damian damien daniel/dan/danny
dante darius darren david/davy/dave/davie davide dean declan/dec deepak dennis/denny derek dermot desmond/des
dexter/dex diego dieter dimitri dmitri/mitya dmitry/dima/mitya dominic/dom donal donald/don dorian
douglas/doug duncan dunstan dwayne dwight dylan eamon ebenezer/eben edgar/ed edmund/ned/ed/eddie eduardo
edvard edward/ned/ed/eddie/ted/teddy edwin/ed efrain eli elias elijah elliot elliott elmer emeka emil emile
emilio emmanuel/manny emmett enoch enrique enzo eric erik ernest/ernie ernesto ernst esteban ethan etienne
eugen eugene/gene eustace evan ewan ezekiel/zeke ezra fabian fabio faisal farid federico felipe felix
ferdinand fergus fernando finn finnegan/finn floyd francesco francis/frank francisco/paco/pancho franco
francois franklin/frank franz frederick/fred/freddy/freddie/fritz friedrich/fritz fyodor/fedya gabriel/gabe
gareth garrett gary gaston gavin geoffrey/geoff georg george/georgie/georgy gerald/gerry/jerry gerard gerhard
gianni gideon gilbert/gil giles giorgio giovanni giuseppe/beppe glenn godfrey gonzalo goran gordon graham
grant gregor gregory/greg grigory/grisha guido guillaume guillermo/memo gunnar gustav gustavo guy hakim hamid
hamish hamza hans harold/harry/hal harris harrison haruto harvey hassan hector heinrich helmut henri henrik
henry/harry/hal/hank herbert/bert/bertie/herb herman hermann hiram hiro hiroshi homer horace horatio howard
hubert hugh hugo humphrey hussein ian ibrahim idris ignacio/nacho igor ilya imran irving isaac/ike isaiah
ismail ivan/vanya ivor jabez jack/jackie jackson/jack jacob/jake jacques jamal james/jim/jimmy/jamie/jem jan
janos jared jason jasper javier/javi jay jeffrey/jeff jens jeremiah/jerry jeremy/jerry jerome jesse jethro
jiro joachim joao joaquin joel johan johann johannes john/jack/johnny/johnnie jonah jonas jonathan/jon/jonny
jorge jose/pepe josef joseph/joe/joey/jo joshua/josh josiah juan jules julian julius justin kamal kareem karim
karl karol kazuo keith kenji kenneth/ken/kenny kevin khalid kieran kirill klaus kofi konstantin/kostya krishna
kurt kwame kyle lachlan lance lars laszlo laurence/laurie/larry laurent lawrence/laurie/larry leif lemuel leo
leon leonard/len/lenny leonardo/leo leonid leopold/leo leroy lester levi lewis liam lionel lloyd logan lorenzo
lothar louis/lou luca lucas lucien ludovic ludwig luigi luis lukas luke magnus mahmoud malachi malcolm/mal
malik manuel/manny marcel marco marcos marcus marek mario marius mark marko marshall martin/marty marvin mason
massimo mateo matteo matthew/matt/mat/matty matthias maurice max maximilian/max maxwell/max mehmet melvin
michael/mike/mick/micky/misha/mikey miguel mikhail/misha milan miles milo milos mitchell/mitch mohamed
mohammed/mo montague mortimer moses moshe muhammad murray mustafa nasser nathan/nate nathaniel/nat/nate neil
nelson nestor neville niall nicholas/nick/nicky/nico nicolas/nico nigel nikhil nikolai/kolya nikos nils noah
noel norman obadiah obinna olaf oleg oliver/ollie/noll olivier omar orlando oscar osman oswald otis otto owen
pablo paolo pascal patrick/pat/paddy paul pavel/pasha pedro percival/percy percy peter/pete/petya
philip/phil/pip pierre piers pietro piotr pradeep pyotr/petya quentin quincy rafael/rafa rahul raj rajesh/raj
ralph ramesh ramon randall/randy randolph raoul rashid raul ravi raymond/ray reginald/reggie/reg rene reuben
reza rhys ricardo richard/dick/dicky/rick/richie/rich/ricky robert/bob/bobby/rob/robin/robbie roberto
roderick/rod rodion/rodya rodney rodrigo roger rohan roland rolf roman ronald/ron/ronnie ronan rory ross
rowland roy ruben rudolf/rudy rudolph rufus rupert russell/russ ryan salim salvador salvatore/sal samir
samuel/sam/sammy sanjay santiago/santi saul scott seamus sean sebastian/seb/bastian sergei/seryozha sergey
sergio seth shane shaun sheldon sidney/sid silas simon solomon/sol soren spencer stanislav stanley/stan stefan
stefano stepan stephen/steve/stevie steven/steve stewart stuart sunil suresh sven tadeusz takeshi tariq
terence/terry thabo thaddeus theodor theodore/ted/teddy/theo thomas/tom/tommy timothy/tim tobias/toby todd
tomas tomasz travis trent trevor tristan tristram troy tunde tyler/ty tyrone ulysses umar uriah valentine
vasily/vasya vernon victor/vic vijay vikram/vik viktor vincent/vince/vinny vincenzo virgil vittorio
vladimir/volodya/vlad wade waldo wallace walter/walt/wat warren wayne wendell werner wesley/wes wilbur
wilfred/wilf wilhelm william/will/bill/billy/willy/willie/liam/wills wolfgang wyatt xavier yosef youssef yuri
yusuf zachary/zach/zack/zac zoltan
"""


_EITHER = """
addison ainsley ariel avery bailey blair blake casey dakota devon eden emerson finley harper hayden hollis
jean jordan jules kai kerry kiran lee leslie logan morgan noa parker peyton quinn reese remy ren riley river
rowan sage shay sky skyler sydney taylor tam wei wren yun
"""


def _genders() -> dict[str, str]:
    women, men = ({*(entries + _EITHER).replace("/", " ").split()} for entries in (_WOMEN, _MEN))
    return dict.fromkeys(women, "she") | dict.fromkeys(men, "he") | dict.fromkeys(women & men, "")


GIVEN_NAME_GENDERS = _genders()

# How a name that is not listed may end.
FEMININE_ENDINGS = ("a", "ah", "ine", "ette", "elle", "een", "ie", "yn", "ko", "ith")
MASCULINE_ENDINGS = ("o", "us", "os", "ov", "ev", "vich", "vitch", "er", "on", "rd", "ck", "as")


@cache
def _familiar_forms() -> dict[str, frozenset[str]]:
    entries = (entry.split("/") for entry in (_WOMEN + _MEN).split())
    return {name: frozenset(forms) for name, *forms in entries}


@cache
def listed_nicknames() -> dict[str, set[str]]:
    from nicknames import NickNamer

    return NickNamer().nickname_lookup


@cache
def nicknames_of(name: str) -> frozenset[str]:
    """The familiar forms of a lower-case name.

    The `nicknames` package, drawn from parish records, also makes Louisa an Eliza; so it is asked only about
    names without familiar forms here, and is not believed about a form that looks like a formal name.

    >>> sorted(nicknames_of("thomas"))
    ['tom', 'tommy']
    """
    known = _familiar_forms()
    if known.get(name):
        return known[name]
    listed = listed_nicknames().get(name, set()) - known.keys()
    return frozenset(form for form in listed if len(form) < len(name) - 1 or form.endswith(("y", "ie")))


def is_familiar_form(short: str, name: str) -> bool:
    """Whether the first is a listed nickname for the second, or is made from it as Janey is from Jane.

    >>> is_familiar_form("froggy", "frog"), is_familiar_form("julie", "julia")
    (True, False)
    """
    if short in nicknames_of(name):
        return True
    return short in _diminutives(name) and short not in _familiar_forms()


@cache
def _diminutives(name: str) -> frozenset[str]:
    stems = (name, name + name[-1], name.removesuffix("e")) if len(name) > 2 else ()
    return frozenset(stem + ending for stem in stems for ending in ("y", "ie", "ey"))


def is_clipping(short: str, name: str) -> bool:
    """Whether the first could be the other cut short at either end, with or without an ending.

    >>> is_clipping("priscy", "priscilla"), is_clipping("mina", "yasmina"), is_clipping("mark", "marian")
    (True, True, False)
    """
    if short == name or (short[:2] != name[:2] and short[-3:] != name[-3:]):
        return False
    stem = re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=..)(ey|ie|y|i|o|u|s|z)$", "", short))
    if not 1 < len(stem) < len(name):
        return False
    return name.startswith(stem) or (len(short) > 2 and name.endswith(short))
