"""The words that a computer player may give. The lists are model-written.

Frequency alone favours "be" and "he", and lets in words that don't belong at a family table.
"""

# What a seven-year-old knows and would enjoy saying.
_FAVOURITES = """
    add air ants ape arm art back bad bag bake ball banana band bang bank banner bark barn bat
    batter battle beach beak beam bean bear beast bed bee beef beep bees beg bell belly belt bench
    bend bent best better bib big bin bird bit bite bitten black blink block bloom blow blue blush
    boat boil bone boo book boom boot born boss bow bowl box boy boys brain brave bread break brick
    bright bring broom brown brush bubble bud bug bump bumpy bun bunch bunk bunny burn burst bus
    butter butterfly cab cable cage cake call came camp can candy cap cape car card care cart cash
    cat catch caterpillar cattle cave chain chair chalk chance chase check cheek cheer cheese chess
    chest chew chick chill chilly chin chip chop chunk church clap claw clay clean clear cliff climb
    clock cloth cloud clown club cluck clue coat cold comb cone cook cool copy corn cost couch cow
    crab crack craft crash cream crib croak cross crow crowd crown crumble crunch crush crust crusty
    cry cub cup curl cut dad damp dance dark dash date day days deck deep deer den dent dice dig
    dinosaur dip dirt dish dive dog doll dolly done door dot double down draw dream dress drink drip
    drive drop drum drummer dry duck dug dust dusty ear earth east eat egg eight elephant end eye
    face faint fair fall fan fang far farm feast feather fed feed feel feet fell felt fern fiddle
    field fig fight fill fin find fine fire first fish fit five fix fizz flag flame flash flat flew
    flip flipper float flood floor flop floppy flower fluff flush flute flutter fly foam fog fold
    food found four fox frame free freeze french friend frog frost frown fruit fudge fun funny fur
    fuss game gate gave geese get ghost gift giggle girl glad glider glow glue gnome go goal goat
    gold good goose got grab grape great green grey grin ground group grow growl grumpy guess guide
    gum gummy gym hair hall ham hand handy hang hard hat hatch hay head heart heat heel helicopter
    hen hid hide high hill hint hippopotamus hit hive hog hold hole holly home honey hood hoof hook
    hoop hoot hop hope horn hose hot house how howl huff hug hum hurt hush hut ice jam jar jeep
    jelly jet jiggle jog joke jolly joy judge jug juice jump jumpy junk keep kettle key keys kick
    kid kind king kit kite kitten knee knees knife knit knock label lace lake lamb lamp land lane
    lap late leaf leak leap learn leather leg less let letter lick lid life lift light lily lime
    line lip load lock log lolly look loop loose loss lost lot lotion loud low luck lump lumpy lunch
    lung mad made mail make man map mark mash mat match maze meal mean meet melt men mend mess metal
    mice middle mile mill mind mine mint mitten mix mole money moo mood moon moose mop more moss
    most moth mouse muck mud mug mumble mummy munch must nail name nap near neck need nest net new
    nice night nine noise noon nose note now nurse nut oak ocean old one ouch out owl pack pad page
    paint pan park pat patch paw pay pea peach pear pearl peas peck peek peel peep peg pen pet petal
    phone pick pickle pie piece pig pile pin pine pink pipe place plan plane plants plate play
    played plays please plug plum plumber plus poke pole pond pool pop poppy post pot potato potion
    pouch pound power print proud puff pump pup purr purse quack queen quick quiz race raft rag rain
    rake ran rang rash rat rattle rays reach read real red rest rhyme rib rice riddle ride rider
    right ring ringing ripe road roar roast rock roll roof room root rope rose rough round rub rude
    rug rule rumble run runny rush rust rusty sack sad said sail same sand sandy sang sat save saw
    say scare school scoop scout scratch scream scrub sea seal search seat see seed seen sell send
    sent set shade shake shape share shark shed sheep sheet shell shield shine ship shirt shoe shop
    shore shout show shower shut sick side sign silly sing singing sink sip sit six skate ski skip
    skirt skunk sky sled sleep slice slide slime slip slipper slow slug small smash smell smelly
    smile smoke smudge snack snail snake snap sneak sneeze sniff snout snow soak soap sock socks
    soil sold soon sound soup space spade spark speak speed spell spend spider spill spin splash
    splat splatter spoil spoon spot spring sprout spy square squeak squid squish stable stage stamp
    stand star start stay steam stew stick stiff still sting stink stir stone stool stop storm straw
    stream street string stripe stuck stuff suit summer sun sung sunny sweater sweep sweet swim
    swing swinging swirl table tag tail take talk tall tank tap tape tea teach team tell telly ten
    tent test thank thief thin thing think third three throw thud thumb thump tickle tie tile time
    tin tip tire toad toast toe toes told tomato tongue took tool toot top toss tough towel tower
    town toy toys track trail train trash tray treat tree trees trick trim trip troll trolley
    trouble truck trunk trust try tub tug tumble tummy turn twice twig twin twirl two umbrella up
    van vest vet wag wait wake walk wall wand warm watermelon wave way weather weed week well went
    west wet whale wheel white wide wife wig wiggle will win wing wink wipe wire wish woke wood woof
    word worse worst wow wriggle yard year yell yellow yes young yuck yummy zip zipper zoo zoom
"""

# What the older players would think of too.
_OTHERS = """
    ache aim ark bait ban bangle bar base bash bask batch bay bead beat beater bellow bet bid bill
    bind birch birth blade blame bland blank blaze bleach bleep blend bless blip blog blonde blouse
    blown bluff blur blurt boast bog bold bond bop bound bowed bowler brace braid bran brand breed
    breeze brew bricks bride brie brief brim bringing brisk broke brook broth brow brunch buck budge
    buff built bumble buy camper cane canned case cell cello champ charm chat chatter cheap cheaper
    cheat chewed chief chime chipper chopper choppy chrome chug chum churn cider clack clam clamp
    clan clang clash clatter clerk click cling clinging clink clip clipper cloak clog clone close
    clove clump clung clunk clutch clutter coal coast code cog coil collie coop cop cope copper cot
    cove coy cramp crane crate crave crawl craze crease creek creep crept crest crew cried crime
    cringe crook crop crossed crouch crowned crumb crummy crutch cuff curve cute cutter dab daft
    damper dandy dangle dare dart deal dealt dear deed deeper deli dense dial dim dime din dine
    dipper disc dock dome doubt dough draft drag drain drank drape drench dressed drew dried drift
    drill drone drool droop drove dud dude dull dummy dune dunk earn eel fable fad fade fail failing
    fake fame fate fault fear fee fellow fence fend few fib fickle file filler finch flake flan flap
    flare flask flatter flaunt flea fleas fleck fleece fleet flick flight flinch fling flint flock
    floss flow flowed flown flung foal foil folk fond fool form foul freed fret fried frill frilly
    fringe frisk froth frowned fry fuel fumble gain gale galley gang gap gaze gear gel gem gig gill
    glance glare glaze gleam glee glide glint gloom gloss glowed glued gnat goes goo goof gown grace
    grade grain grand grants graze greed greet grew grid grill grim grime grind grip groom grouch
    grouse grove grown grows grub gruff grumble grump guard guest gull gush gust gut gutter guy hail
    halt hamper hare harm hash haunt hawk haze heal healed heap heard heater heather heave hedge
    height hem herd hilly hinge hints hip hire hopper host hound hour hub hull humble hunch hung
    hunk hutch hype inn isle jab jack jade jangle jaunt jaw jest jewel jig jingle jive joys jumble
    kale keen keeper kept kilt kipper kneel knelt knot know known lab lack lad lair lard lark latch
    laughed law lead lean leapt least leave ledge lend lent lice limb lined link lit live loom loot
    louse loyal lull lurch lurk maid mailing main mall malt mane mangle manner mare mask mate matter
    meant meat mellow merge met meter mew might miller mime mince mingle mink mirth moan moat mode
    molar mold monk mope motion mound mow mule mum mush musty mute mutter nab nailing natter neat
    neigh nerve nettle newt nickel niece nip none nook nope notion noun nudge nursed own pace paid
    pain pair pale pamper pants part patter pave peak peeled pence perch perk pest phrase pillar
    pinch ping pit plaid plain plank planned planner platter pledge plop plow plowed ploy pluck
    plume plump plush poise polar pour pout praise prance prank prattle pray press pressed price
    prickle pride prime prince proof prop proper prowl prune puck pug pun punch punk quail quaint
    quake quench quest queue quill quilt quirk quote rack rage rail railing raise rally ram ramp
    rare rate raw ray reef rent rid rig rim rind rink rinse rip risk rocks role rolled roller rook
    rot route row royal rubble rung rye sage sailing saint sale salt sash sauce scab scale scamper
    scan scanner scatter scheme scold scoot scope score scowl scrape screech screen scroll scrunch
    scuff sealed seek seem sense serve setter settle sew shack shame shatter shave shawl shift shin
    shined shingle shock shook shopper showed shown shred shriek shrink shrub shrug shrunk shush
    shutter shy sift sigh sight signed single sir skid skill skim skin skipper skis skull slab slam
    slate sledge sleek sleeper sleet sleeve slept slid slim sling slope sloppy sloth slouch sludge
    slump slush sly smart smirk smitten smog smug snatch sniffed snip snoop snore snowed snug solar
    son soppy soul sour span spanner spare spear speck sped speech spent sphere spice spilt spine
    splint split splurge spoke spoof spool spouse spout sprang sprawl spray spread spree springing
    sprint spruce sprung spud spun spurt squeal squeeze squiggle squint squirrel squirt stack stag
    stain stake stale stalk stall stare starred stash state stayed stays steel steep steeper steer
    stem stepped stern stewed sticks stilt stinging stole stood stopper store stout stove straight
    strand stray streak stress strife stroke stroll strolled stroller struck strut stub stubble stud
    stumble stump stun stung style sub sum sunk surge swap swarm sway sweat sweeper sweeter swell
    swept swerve swift swipe swish swoop swung tab tack tally tame tan tangle tar task tattle taunt
    teal tear tease teen tend tense thatch theme thick thirst thorn thread threes thrill thriller
    thrive throat thrown thrush thyme tick tide tied tight till tilt tinge tingle tint ton tone torn
    tossed touch towed trace trade trailing trap trays tread trek trench trend trial trickle tried
    troop trout truce trudge true trusty tuck tune twang tweak tweet twiddle twine twinge type urge
    valley vase vat vault veil vent verge verse view viewed vine volley vote vow vowel wade wage
    want ways weave wed wedge weep wetter whack wheat wheeled whiff whirl whisk whole whoop wider
    wilt wince winch wind wiz work worn worth wove wowed wrap wreck wren wrench written wrote yak
    yam yarn yeast yield yoke zest zing zone
"""

# Where a card's rhymes are in neither list, the dictionary's will do, except for these.
_AVOIDED = """
    a abortion abuse addict addiction an as assault at attack be beer blood bloody bomb booze by
    cancer cocaine coffin corpse dead death die died disease divorce drug drugs drunk dying
    execution funeral gun guns hate he hell heroin his if is it its kill killed killer killing kills
    me murder naked nazi noose nude of she shooting slaughter slave slavery stab stabbed strangle
    suicide terror the to torture trump tumor victim violence war was we weapon
"""

_NOISES = """
    bang beep boo boom cluck crash croak crunch fizz giggle growl hoot howl moo munch ouch pop quack
    roar splash splat squeak squish thud thump toot wiggle woof wow yuck yummy zoom
"""

AVOIDED = frozenset(_AVOIDED.split())
NOISES = frozenset(_NOISES.split())
FAVOURITES = frozenset(_FAVOURITES.split())
OTHERS = frozenset(_OTHERS.split())
