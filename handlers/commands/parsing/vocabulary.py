"""The words and phrases that the parser knows. They are in lower case, with no apostrophes."""

from __future__ import annotations

from bot.model import Remedy
from knowledge.model import State


def phrases(text: str) -> frozenset[str]:
    """Splits at white space. A plus joins the words of a phrase."""
    return frozenset(word.replace("+", " ") for word in text.split())


def _meanings(**texts: str) -> dict[str, str]:
    return {phrase: meaning for meaning, text in texts.items() for phrase in phrases(text)}


# Courtesy, which changes the meaning of no command

THANKS = phrases("""
    thanks thank+you thankyou thank+u thx thnx thanx tks ty tysm tyvm tia cheers ta many+thanks
    thanks+a+lot thanks+so+much thank+you+so+much thank+you+very+much thanks+in+advance
    thank+you+in+advance thanks+again thanks+a+bunch thanks+for+the+help thanks+for+your+help
    much+appreciated appreciate+it appreciated regards best+regards kind+regards
    thanks+for+looking thanks+for+looking+into+it thanks+for+checking
""")
PLEASE = phrases("please pls plz kindly asap if+possible if+you+can when+you+can for+me")
NOW = phrases("now right+now for+now")
GREETINGS = phrases("""
    hi hii hello hey heya hiya yo howdy dear greetings hi+there hello+there hey+there morning
    good+morning good+afternoon good+evening gm hi+all hey+all hello+all team folks everyone+hi bot
    doc doctor jobdoctor job+doctor /jobdoctor @jobdoctor ok okay so um hmm hm ugh oh ah well oops
    sorry sorry+to+bother sorry+to+bother+you excuse+me quick+question quick+q question qq
    btw look yes yeah yep alright also and
""")
ASKING = phrases("""
    can+you could+you would+you will+you can+u could+u go+ahead+and i+want+to id+like+to
    i+would+like+to i+need+to i+need+you+to i+want+you+to lets just now
""")
PRAISE = THANKS | phrases("""
    great nice cool awesome perfect amazing brilliant excellent got+it good good+bot that+helped
    that+helps that+worked it+worked that+fixed+it that+was+it it+works works+now fixed helpful
    very lifesaver youre+a you+rock legend for+that a+lot so+much much makes+sense
    that+makes+sense i+see will+do lol haha bye nevermind never+mind nvm no+worries no+thanks +1
    1 youre+the+best love+it sounds+good understood noted mate man ok okay all+good nice+one
    good+job well+done solved sorted
""")
PRIVATELY = phrases("""
    privately private in+private in+a+dm in+dm via+dm by+dm only+to+me just+to+me only+for+me
    just+for+me between+us keep+it+private quietly secretly discreetly confidentially
    keep+this+private in+a+direct+message in+a+private+message as+a+dm but+not+here not+here
    not+in+the+channel not+in+this+channel not+in+public not+publicly
""")
PRIVACY_HINTS = phrases(
    "channel public publicly dm pm direct directly secret confidential nobody post"
)
"""A question with one of these may ask for privacy in a way that the parser does not know."""
PRIVACY = PRIVATELY | phrases("--private -private -p")

# Which job

JOB = phrases("job run training experiment trial task workload pod finetune fine-tune jobid id")
MINE = phrases("my mine our i ive im am+i did+i do+i have+i")
OWN = phrases("my mine our i+submitted i+ran i+launched i+started i+just")
LATEST = phrases("last latest newest most+recent recent previous current")
THIS = phrases("it its this that thats this+one that+one")
A_KNOWN_JOB = frozenset(f"{which} {job}" for which in ("this", "that", "the") for job in JOB)
THIS_JOB = phrases("was+it did+it it+running my+fault")
BESIDE_AN_ID = JOB | phrases("the of for number no. submitted+batch --job --id")
BEFORE_A_NAME = JOB | phrases("""
    did is was has does hasnt isnt didnt wont hows whys wheres to with of for about on from explain
    why named called diagnose check debug investigate status logs log watch tail when at up killed
""")
BEFORE_A_QUANTITY = phrases("""
    step epoch iteration iter rank node worker code exit signal error line attempt checkpoint after
    around since like loss
""")
AFTER_A_QUANTITY = phrases("""
    gpu gpus nodes cpus gb seconds minute minutes min mins hour hours hrs day days week weeks times
    jobs runs steps epochs am pm lines
""")
STATES = {
    phrase: State(state)
    for phrase, state in _meanings(
        failed="""failed fail fails failing failure failures crash crashed crashes crashing die died
            dies dying dead broke broken killed errored oom oomed""",
        pending="pending waiting queued",
        running="running active",
        succeeded="succeeded successful completed",
        cancelled="cancelled canceled",
    ).items()
}
FAILED = frozenset(phrase for phrase, state in STATES.items() if state is State.FAILED)
FATES = phrases("stuck hang hangs hung hanging slow").union(STATES)
A_JOB = {f"{a} {b}" for a in ("my", "our", "last", "this", "it") for b in JOB | FATES}

# What a question is about

WHY = phrases("why whys y wtf how+come explain diagnose debug investigate what+happened cause")
STATUS = (
    WHY
    | frozenset(STATES)
    | phrases("""
    status state happen happened happens happening wrong stuck hung hang hangs hanging frozen
    froze stalled slow ok okay alive healthy fine done finish finished complete succeed start
    started starting stop stopped end ended exit exited going doing up progress progressing eta
    update news error errors problem problems issue issues matter deal reason check look see
    info details describe inspect analyze analyse explanation diagnosis fix preempted evicted
    terminated aborted timeout timed+out time+out out+of+memory out-of-memory oomkilled memory
    nan restarted restarting scheduled wait work working worked hows how wheres where what+now
    what+next what+should+i+do what+do+i+do what+about tell+me+about help far mean means
    should+i blew+up blow+up went+down go+down fell+over taking+so+long holdup bombed blocked
    stall stalling detail advise advice helps not+right
""")
)
TOPICS = _meanings(
    unwatch="""stop+watching stop+following unfollow unsubscribe stop+tracking stop+notifying
        unwatch stop+pinging stop+messaging no+more+updates""",
    watch="""watch let+me+know lmk tell+me+when tell+me+once tell+me+if notify ping+me alert+me
        message+me dm+me+when dm+me+once keep+an+eye keep+me+posted keep+me+updated follow track
        monitor subscribe notified remind+me want+to+know+when ping+when heads+up""",
    compare="""changed different difference differences differs differ diff compare compared
        vs vs. versus any+changes what+changes anything+change something+change""",
    logs="log logs output stdout stderr tail lines print printed printing traceback stack+trace",
    report="""report summary digest stats statistics gpu-hours gpu+hours most+common causes
        top+failure waste wasted failure+rate breakdown trends fails+most failing+most
        how+many+failures how+many+jobs+failed how+many+jobs+have+failed how+many+failed
        fail+most jobs+fail+most""",
    limits="""limit limits quota quotas allowance allocation fairshare fair-share fair+share qos
        budget allowed can+i+use can+i+request can+i+get am+i+using my+usage""",
    queue="""queue queues squeue backlog in+line ahead+of+me the+wait wait+time whos+waiting
        who+is+waiting people+are+waiting""",
    cluster="""cluster clusters gpu gpus node nodes sinfo capacity machines partition partitions
        resources availability utilization utilisation free available idle drained""",
    jobs="""jobs runs experiments trainings list ls whats+running what+is+running what+failed
        anything+running anything+fail anything+failed failures what+am+i+running have+running
        got+running anything+of+mine what+broke whos+running who+is+running what+has+failed
        whats+failing what+is+failing whats+pending what+is+pending whats+waiting
        what+is+waiting anything+pending anything+queued anything+waiting""",
    help="""help commands usage manual docs instructions options what+can+you+do what+do+you+do
        who+are+you what+are+you how+do+you+work how+does+this+work how+does+it+work
        how+do+i+use how+to+use what+can+i+ask what+you+can+do get+started
        how+does+this+bot+work what+does+this+bot+do what+can+this+bot+do are+you+there menu
        what+can+i+do are+you+alive are+you+up""",
)  # fmt: skip
OF_JOBS = WHY.union(FATES, JOB, phrases("jobs runs experiments wrong status gpus nodes queue"))
ABOUT_NO_JOB = ("report", "limits", "queue", "cluster", "jobs")
"""These topics are in order of precedence: "how many GPUs can I use?" is about limits."""
HISTORY = WHY | phrases("what+went happened")
"""With one of these, "let me know" asks for an answer now, and not for a message later."""
SILENCE = phrases("no nothing not empty stopped stuck hasnt isnt")
"""With one of these, a question that mentions the log is about the job."""
LINKING = phrases("""
    is isnt has hasnt was went just seems looks keeps wont cant cannot didnt got still failed
    crashed died
""")
"""A message that starts with an id and one of these tells of that job: "101 is borked"."""
AGAINST = phrases("with to against vs vs. versus and since from than")
NO_CONTRAST = phrases("changed+with different+with")
DECISIONS = phrases("approve approved lgtm deny reject")
CORRECTIONS = phrases("thats+wrong that+is+wrong youre+wrong thats+not+right wrong+answer")
THE_GOOD_RUN = phrases("good successful working yesterday yesterdays one previous last")
CHECKABLE = phrases("config configs configuration dataset datasets yaml params request jsonl data")
WHOLE_LOG = phrases("all more full whole entire complete everything")
EVERYONES = phrases("all everyone everyones everybody everybodys whos who whos+running")
PERIODS = {
    **dict.fromkeys(phrases("today yesterday overnight last+night daily"), 1),
    **dict.fromkeys(phrases("week weekly weeks"), 7),
    **dict.fromkeys(phrases("fortnight"), 14),
    **dict.fromkeys(phrases("month monthly months"), 30),
    **dict.fromkeys(phrases("quarter"), 90),
}
LONG_PERIODS = phrases("days week weeks month months quarter")

# Commands that change something, by the words that people use for them

ACTIONS = _meanings(
    retry="""retry retrying rerun re-run resubmit re-submit requeue relaunch redo re-try try+again
        rerunning resubmitting run+it+again run+again start+again""",
    cancel="cancel cancelling kill stop abort terminate scancel qdel delete remove nuke end",
    restart="restart reboot bounce",
    cleanup="cleanup clean clean-up purge prune",
    pause="pause freeze suspend",
    resume="resume unpause unfreeze",
    mute="""mute silence snooze shut+up be+quiet stop+alerting stop+spamming stop+posting
        stop+alerts stop+the+alerts turn+off+alerts turn+off+notifications""",
    unmute="unmute unsilence",
)
FORBIDDING = phrases("dont do+not never no+need no+longer")
NEGATIONS = FORBIDDING | phrases("not no isnt didnt hasnt havent")
ADVICE = phrases("should shall worth safe would will did does was has is who when what whats")
"""With one of these, "retry" or "cancel" is part of a question that the job's status answers."""
WHETHER = phrases("did are is was were has have do does should what how")
"""A sentence that starts with one of these asks about watching, and does not ask for it."""
NO_ACTIONS = phrases("""
    stop+watching stop+following stop+tracking stop+notifying end+of the+end stop+pinging
    stop+messaging
""")
WONDERING = phrases("should shall worth safe would will help helps need")
SHOULD = phrases("should worth do+i+need do+we+need")
HOW_TO = phrases("how+do how+to how+can can+i can+we possible way")
REMEDIES = {
    f"{lead}{phrase}": Remedy(remedy)
    for lead in ("", "with ", "with a ", "on ", "on a ", "but with ", "but on ")
    for phrase, remedy in _meanings(
        more_memory="more+memory more+mem more+ram extra+memory higher+memory+limit",
        more_time="more+time extra+time longer+time+limit higher+time+limit more+walltime",
        more_shm="more+shm more+shared+memory bigger+/dev/shm bigger+shm larger+/dev/shm",
        smaller_batch="smaller+batch smaller+batch+size lower+batch+size",
        new_output_version="new+version new+output+version",
        avoid_node="""another+node different+node other+node without+that+node without+this+node
            without+the+node without+the+bad+node avoiding+that+node excluding+that+node elsewhere
            avoid+that+node exclude+that+node not+on+that+node somewhere+else""",
    ).items()
}

# Words that hold a sentence together

OPENERS = (
    WHY
    | MINE
    | phrases("""
    what whats how hows is are did does do has have was were can could would should will any anyone
    anything who whos which when where wheres show tell give get list let ping notify keep help me
    please pls you see
""")
)
QUESTION_WORDS = WHY | phrases("what whats how hows is did has where when who my")
PERSONAL = WHY | THANKS | PLEASE | phrases("i im ive my me you whats any+idea")
FILLER = OPENERS | phrases("""
    a an the of for to on in at with from about by as and or but so if then than that this these
    those it its thats there theres here be been being am got gets getting go goes went gone had
    isnt wasnt hasnt havent didnt doesnt wont cant cannot dont not no nothing never us we u your
    youre id ill one ones some something someone somebody anybody else still yet again already
    now right currently just really even ever actually exactly possibly maybe quick quickly very
    too much many long forever while once until out off over down into back keep keeps kept
    seems seem looks looked like think know idea ideas clue thoughts wonder wondering curious
    understand figure find need want wanted able mind take taking took make made say says said
    mean means view display see fetch pull grab send share paste dump read having using used use
    left hell heck earth world damn stupid poor little big new old time moment atm ago kind sort
    submitted launched ran kicked number named called slurm kubernetes k8s ray pbs wrong weird
    strange suddenly apparently unexpectedly early immediately successfully properly today bad
    thing things stuff way next sure good well all more lately recently busy full open spare
    remaining hit reached near close position load room space being lose lost past top making logged
    logging root same fault whose simple terms grateful compute loss retried batch far overview
    link sec chance possible finishes ends starts completes begins changes rn gonna soon looking
    sitting w/ length health people most overall real ask asking tried trying normal expected
    supposed longer before since along w between against somethings
""")
EVERYTHING = frozenset[str]().union(
    *(FILLER, STATUS, TOPICS, ACTIONS, JOB, LATEST, THIS, WHOLE_LOG, EVERYONES, PERIODS, ADVICE),
    *(GREETINGS, ASKING, BEFORE_A_QUANTITY, AFTER_A_QUANTITY),
)
