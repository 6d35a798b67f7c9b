### Everything that the page says, apart from the help in help.html. The format is Fluent: see docs/page.md.

language = en
name = Mancala
title = Mancala: play online with a friend or the computer
title_your_turn = ● Your turn · Mancala
description = Play mancala (Kalah) against a friend, the computer or someone beside you. Free, with no sign-up.
card_title_room = You're invited to a game of Mancala
card_title_watch = Watch a game of Mancala
card_picture = A wooden mancala board with coloured seeds
summary = Pick a pit to sow its seeds. End in your store to go again, or in your own empty pit to capture. The fuller store wins.

## Browsers that cannot play

needs_script = Playing needs JavaScript, which is switched off.
needs_wasm = Playing needs WebAssembly, which this browser lacks or has switched off.
too_old = This browser is too old to play. It takes Chrome or Edge 111, Firefox 121, Safari 16.4, or a newer one.
load_failed = The game could not be loaded. Check the connection, then reload the page.
read_rules = Read the rules

## Ways to play

ways_to_play = Ways to play
computer = Computer
friend = Friend
play_a_friend = Play a friend
two_players = 2 players
quick_match = Quick match
enter_a_code = Enter a code
watch = Watch
how_to_play = How to play
play = Play
menu = Menu
close = Close
cancel = Cancel
loading = One moment…
two_labels = { $first } · { $second }
elsewhere = Back to your online game

## Players

score = Score
you = You
opponent = Opponent
player_one = Player 1
player_two = Player 2
computer_one = Computer 1
computer_two = Computer 2
nobody_yet = Empty seat
draws = Draws
wins = wins
away = Away
bot = Bot
bot_away = Bot · away
bot_named = { $name } (bot)
computer_at = Computer ({ $level })
watching = watching
versus = { $first } vs { $second }
clock = Clock

## Levels

level = Level
easy = Easy
medium = Medium
hard = Hard
perfect = Perfect
perfect_preparing = Perfect (getting ready)
perfect_not_offered = Perfect (3 or 4 seeds only)
perfect_unproven = Perfect · unproven
perfect_getting_ready = Perfect is getting ready. It will move soon.
unproven_explained = Perfect could not prove every move in time.
too_big_for_perfect = Perfect plays games of up to 48 seeds, so Hard plays this one.
level_in_exhibition = { $level } · exhibition
level_on_device = { $level } · offline
moved_to_device = The server isn't answering, so this device plays the computer for now. Your game is kept.
perfect_missing = Perfect can't be reached
perfect_missing_explained = It plays on the server, which isn't answering. Hard can stand in on this device until it is back.
perfect_awaited = Waiting for the server…
wait_for_perfect = Wait for Perfect
let_hard_stand_in = Let Hard stand in
hard_stood_in =
    { $count ->
        [one] Hard stood in for Perfect for { $count } move.
       *[other] Hard stood in for Perfect for { $count } moves.
    }
device_stood_in =
    { $count ->
        [one] The computer made { $count } move offline.
       *[other] The computer made { $count } moves offline.
    }

## The board

board = Board
# Other messages take this in as it stands. A language whose noun changes with the sentence selects in each of them instead.
seeds =
    { $count ->
        [one] { $count } seed
       *[other] { $count } seeds
    }
your_pit = Your pit { $key }, { seeds }
your_glowing_pit = Your pit { $key }, { seeds }, glowing
other_pit = { $name }'s pit { $key }, { seeds }
your_store = Your store, { seeds }
other_store = { $name }'s store, { seeds }
cheer_extra_turn = Extra turn!
cheer_capture = Capture! +{ $count }
cheer_sweep = Final sweep

## The status line

your_turn_in =
    { $row ->
       *[bottom] Your turn. Pick a pit in the bottom row.
        [top] Your turn. Pick a pit in the top row.
        [left] Your turn. Pick a pit on the left.
        [right] Your turn. Pick a pit on the right.
    }
players_turn_in =
    { $row ->
       *[bottom] Your turn, { $name }, in the bottom row.
        [top] Your turn, { $name }, in the top row.
        [left] Your turn, { $name }, on the left.
        [right] Your turn, { $name }, on the right.
    }
others_turn = { $name }'s turn.
other_is_thinking = { $name } is thinking…
other_is_away = { $name } is away. Waiting…
sowing = Sowing…
other_sowing = { $name } is sowing…
sending = Sending your move…
connecting = Connecting…
reconnecting = Connection lost. Reconnecting…
waiting_for_friend = Waiting for a friend to join…
waiting_for_player = Waiting for a second player…
join_or_watch = Join the game, or watch it.
seeking = Looking for an opponent…
no_game_here = There is no game here.
looking_back = Looking back: move { $ply } of { $total }.

## Moves

you_sowed = You sowed { seeds }.
other_sowed = { $name } sowed { seeds }.
you_go_again = Your last seed fell in your store: go again!
other_goes_again = { $name } ended in their store, and goes again.
you_captured = You ended in an empty pit and captured { seeds }!
other_captured = { $name } ended in an empty pit and captured { seeds }.
you_sweep = One row is empty, so you sweep up your { seeds }.
other_sweeps = One row is empty, so { $name } sweeps up { seeds }.
nothing_to_sweep = Both rows are empty, so the game is over.
spoken_pit = Pit { $key }.
spoken_stores = Stores: { $first_name } { $first_count }, { $second_name } { $second_count }.
exhibition = Exhibition between two computers.

## Results

you_win = You win!
other_wins = { $name } wins!
drawn = It's a draw.
called_off = Called off.
won_by = By { seeds }.
stores_equal = The stores are equal.
you_resigned = You resigned.
other_resigned = { $name } resigned.
you_timed_out = Your time ran out.
other_timed_out = { $name } ran out of time.
you_left = You were away too long.
other_left = { $name } left the game.
draw_agreed = Both players agreed.
scores_nothing = This game does not count.
assisted = Played with a hint or a takeback.
rematch = Rematch
see_board = See the board
saving = Saving…
rematch_awaits = Waiting for { $name } to agree…
rematch_wanted = { $name } wants a rematch!
stay_for_rematch = Stay to see the rematch, if there is one.

## At the table

new_game = New game
this_game = This game
more = More
takeback = Take back
replay_turn = Replay turn
react = Say
say_something = Say something
resign = Resign
resign_question = Resign this game?
resign_consequence = It counts as a loss.
abandon_question = Leave this game?
replace_question = Leave your unfinished game against the computer?
abandon_consequence = It will not count in the score.
offer_draw = Offer a draw
you_offer_draw = You offered a draw.
you_ask_takeback = You asked to take back your move.
other_offers_draw = { $name } offers a draw.
other_asks_takeback = { $name } asks to take back a move.
accept = Accept
decline = Decline
withdraw_offer = Withdraw
claim = Claim the win
claim_in = { $name } has left. You can claim the win in { $seconds } s.
claim_now = { $name } has left. You can claim the win.
called_off_in = Without a first move, the game is called off in { $seconds } s.
free_seat = Wrong person? Free the seat
seat_freed = The host has freed your seat. You are watching now.
seat_taken = Somebody else took the seat first. You are watching.
request_waits = Waiting for the server…
request_lost = The connection dropped, so that may not have gone through.
refused = That didn't work. Try again.
refused_game_over = The game is already over.
refused_opponent_joined = Your friend had already joined, so the game is on. It is in My games.
refused_opponent_moved = The other player has already moved, so the seat is theirs.
refused_not_claimable = The win can't be claimed now.
refused_already_asked = You have already asked. Make a move first.
refused_too_many_offers = That is enough offers for one game.
refused_too_many_seeds = Perfect plays games of up to 48 seeds.
refused_too_quick = That was too many, too quickly. Wait a moment, then try again.
refused_unavailable = The server can't do that just now. Try again in a moment.
not_connected = There is no connection to the server right now.
says = { $name }: { $phrase }
phrase_hello = 👋 Hello!
phrase_good_luck = 🍀 Good luck!
phrase_nice_move = 👏 Nice move!
phrase_wow = 😮 Wow!
phrase_oops = 🙈 Oops!
phrase_thinking = 🤔 Thinking…
phrase_thanks = 😊 Thanks!
phrase_good_game = 🤝 Good game!

## A game's terms

game_options = Game options
new_game_with_options = New game with options
seeds_in_each_pit = Seeds in each pit
seeds_a_pit = { seeds } a pit
set_position = Set position
no_clock = No clock
clock_terms = { $time } + { $increment } s a turn
clock_10 = 10 s + 2 s a turn
clock_60 = 1 min + 1 s a turn
clock_180 = 3 min + 2 s a turn
clock_300 = 5 min + 5 s a turn
clock_600 = 10 min + 5 s a turn
first_move = First move
first_me = Me
first_friend = My friend
first_random = Toss a coin
list_publicly = Show on the Watch page
start_from_position = Start from a position
position = Position
position_explained = Your pits / your store / their pits / their store / s for you to move, n for them.
bad_position = That is not a position: { $cause }.
position_over = In that position the game is already over.
start_game = Start game
new_invitation = Make a new invitation
find_opponent = Find an opponent
change = Change
public = Public
unlisted = Unlisted

## Inviting

invite_title = Invite a friend
code = Code
link = Link
qr_code = QR code of the link
copy_link = Copy link
copied = Copied!
share = Share
share_text = Come to my game of Mancala
same_network = For devices on the same network.
withdraw_invitation = Cancel invitation
cancelling_waits = Not cancelled yet. Waiting for the server…
invitation_cancelled = Your invitation is cancelled.
invites_you = { $name } invites you to play
public_explained = This game is public: anybody can watch it, and both players get made-up names.
unlisted_explained = Only people with the link can watch.
join = Join
code_explained = The 8 letters and digits from your friend, or their link
code_mistyped = A code has 8 letters and digits, such as K7QM 2XPD.
go = Go
share_game = Share a link to watch
watch_link_explained = Anybody with this link can watch the game.
seeking_title = Looking for an opponent
seeking_explained = You will be paired with the next person who wants the same game.
play_computer = Play the computer
gone_title = There is no game here
refused_title = That didn't work
gone_explained = The code may be mistyped, or the invitation was cancelled or is more than 7 days old.
unreachable_title = Can't reach the server
unreachable_explained = The page keeps trying. The computer and 2 players work without it.

## Watching

live_games = Live games
no_live_games = Nobody is playing in public right now.
newer = Newer
older = Older
flip = Flip
back = Back
forward = Forward
live = Live

## The player

your_name = Your name
my_games = My games
unfinished = Unfinished
finished = Finished
show_more = Show more
no_games = No games yet. Those against the computer and online will be listed here.
games_waiting =
    { $count ->
        [one] { $count } finished game is kept on this device until it reaches the server.
       *[other] { $count } finished games are kept on this device until they reach the server.
    }
record = Won { $wins } · Lost { $losses } · Drawn { $draws }
your_turn = Your turn
their_turn = Their turn
not_joined = Nobody has joined yet
invitation = Invitation
won = Won
lost = Lost
listed_drawn = Drawn
listed_called_off = Called off
transfer = Move to another device
transfer_warning = This is not an invitation. Keep it to yourself: whoever opens it becomes you, with all your games.
transfer_expiry =
    { $minutes ->
        [one] It works once, within { $minutes } minute.
       *[other] It works once, within { $minutes } minutes.
    }
transfer_spent = That link has been used or has expired. Make a new one on your other device.
transfer_done = Your name, scores and games are now on this device too.
recovery = Recovery code
recovery_explained = Write this code down and keep it to yourself. With it, any browser becomes you, with your name, scores and games.
recovery_show = Show my code
recovery_enter = Have a code? Enter it to replace this browser's player.
recover = Get my games back
recovery_unknown = No player has that code. It has 32 letters and digits.
redeem = Continue here
redeem_question = Bring your games to this device?
redeem_consequence = This link makes this browser the player who made it, in place of its current player. Go on only if you made the link yourself.
not_you = Not you? Start fresh
fresh = Start fresh
fresh_question = Start as a new player?
fresh_consequence = This browser forgets its name, scores and games, and cannot get them back.
fresh_loses = A finished game or a cancelled invitation has not reached the server yet. If you start fresh now, it never will.
fresh_done = You are a new player.
erase_history = Erase my name and history
erase = Erase
erase_question = Erase your name and history?
erase_consequence = They are removed from the server and from this browser, for good.
erasure_waits = Not erased yet. Waiting for the server…
erased = Your name and history are erased.

## Settings

sound = Sound
show_reactions = Show others' phrases
speed = Speed
speed_slow = Slow
speed_normal = Normal
speed_fast = Fast
speed_instant = Instant
theme = Theme
theme_auto = Automatic
theme_light = Light
theme_dark = Dark

## The lesson

lesson = One-minute lesson
lesson_progress = Step { $step } of { $total }
lesson_next = Next
lesson_finish = Play the computer
lesson_well_done = Well done!
lesson_other_pit = Try the glowing pit this time.
lesson_sow_task = Sow the glowing pit.
lesson_sow_rule = You pick up all its seeds and drop them one by one, going round the board.
lesson_sow_done = One seed fell in your store, the big bowl with your name. Seeds there are yours to keep.
lesson_again_task = Now reach your store exactly.
lesson_again_rule = These 3 seeds are just enough to end in your store.
lesson_again_done = When your last seed falls in your store, you get another turn.
lesson_capture_task = Make a capture.
lesson_capture_rule = These 2 seeds end in an empty pit on your side, across from 7 seeds.
lesson_capture_done = End in an empty pit of yours, and you take that seed and all those across from it.
lesson_end_task = Play your last seed.
lesson_end_rule = The game ends as soon as one side has no seeds left.
lesson_end_done = The other player keeps what was left on their side. The fuller store wins: that's you!

## Hints, and what a position is worth

hint = Hint
hint_awaited = Looking for the best move…
hint_given = Try pit { $key }.
evaluation = Evaluation
outlook =
    { $proven ->
        [yes] { $winner ->
            [you] Proven: you win by { seeds } with perfect play.
           *[other] Proven: { $name } wins by { seeds } with perfect play.
            [nobody] Proven: it is a draw with perfect play.
        }
       *[no] { $winner ->
            [you] Estimate: you win by { seeds } with perfect play.
           *[other] Estimate: { $name } wins by { seeds } with perfect play.
            [nobody] Estimate: it is a draw with perfect play.
        }
    }
reason_captures = It captures { seeds }.
reason_extra_turn = It earns an extra turn.
reason_extra_turn_to_capture = It earns an extra turn, and then a capture of { seeds }.
reason_keeps_extra_turn = It earns an extra turn, and keeps another in hand.
reason_avoids_capture = It avoids a capture of { seeds }.
reason_denies_extra_turn = It leaves the other side no extra turn.
reason_ends = It ends the game while ahead.
reason_plays_on = It keeps the game going.

## Around the review, the analysis board and the puzzles

sections = Sections
review = Review
review_game = Review this game
needs_server = That needs the server. Try again when you are back online.
analysis = Analysis
analysis_board = Analysis board
puzzles = Puzzles
south = South
north = North
step_controls = Step through the moves
to_start = To the start
to_end = To the end
play_moves = Play the moves
pause = Pause
flip_board = Flip the board
analyse_position = Analyse this position
play_from_here = Play the computer from here
server_busy = The server is busy. Trying again…
server_away = Can't reach the server. Trying again…
roughly = ≈{ $figure }
value_spoken =
    { $proven ->
        [yes] { outcome }, proven
       *[no] { outcome }, an estimate
    }
paste = Paste a game or a position
paste_explained = The pits played, as in 36 25 1, a position, or a link to a game
paste_open = Open
paste_failed = That can't be read: { $cause }.
share_text_study = Have a look at this, in Mancala
as_text = As text
copy_text = Copy text
text_explained = Text counts each side's pits towards its own store.

## The review

review_title = Game review · Mancala
review_invitation = Review a game
review_invitation_explained = See what each move cost, proven to the last seed. Finish a game and press Review, or open one here.
review_missing = There is no finished game here
review_missing_explained = The link may be mistyped, or the game is still being played.
review_refused = This game can't be reviewed
review_working =
    { $total ->
        [one] Reviewing… { $proven } of { $total } move proven
       *[other] Reviewing… { $proven } of { $total } moves proven
    }
review_proven =
    { $total ->
        [0] No moves were made
        [one] The one move is proven
       *[other] All { $total } moves proven
    }
review_estimated = { $proven } of { $total } proven · ≈ is an estimate
prove_again = Try to prove
accuracy = Accuracy
percent = { $number }%
accuracy_explained =
    { $count ->
        [one] The best move in { $best } of { $count } choice
       *[other] The best move in { $best } of { $count } choices
    }
gave_away =
    { $proven ->
        [yes] { $count ->
            [0] Lost no seeds
           *[other] Lost { seeds }
        }
       *[no] Lost ≈{ seeds }
    }
graph = The final margin with perfect play, move by move
graph_point = Move { $number }: { $outlook }
graph_end = The end
moves = Moves
move_played = Move { $number }: { $name }, pit { $key }
move_reviewed =
    { $proven ->
        [yes] { $count ->
            [0] { move_played }, a best move
           *[other] { move_played }, cost { seeds }
        }
       *[no] { $count ->
            [0] { move_played }, a best move, an estimate
           *[other] { move_played }, cost { seeds }, an estimate
        }
    }
you_play = Move { $number }: you play pit { $key }
other_plays = Move { $number }: { $name } plays pit { $key }
stand_in_plays = Move { $number }: the stand-in plays pit { $key }
move_awaited = Working out what it cost…
game_awaited = Working out what decided it…
verdict_forced = The only move.
verdict_best = The best move.
verdict_cost = It cost { seeds }.
verdict_turned =
    { $before ->
        [draw] It cost { seeds }, and turned a draw into a loss.
       *[win] { $after ->
            [draw] It cost { seeds }, and turned a win into a draw.
           *[loss] It cost { seeds }, and turned a win into a loss.
        }
    }
verdict_better = Pit { $key } was better.
verdict_estimated = Estimate: { $verdict }
tag_best = Best
tag_played = Played
decided =
    { $is_you ->
        [yes] { $before ->
            [draw] Move { $number } decided the game: you gave away { seeds }, turning a draw into a loss.
           *[win] { $after ->
                [draw] Move { $number } decided the game: you gave away { seeds }, turning a win into a draw.
               *[loss] Move { $number } decided the game: you gave away { seeds }, turning a win into a loss.
            }
        }
       *[no] { $before ->
            [draw] Move { $number } decided the game: { $name } gave away { seeds }, turning a draw into a loss.
           *[win] { $after ->
                [draw] Move { $number } decided the game: { $name } gave away { seeds }, turning a win into a draw.
               *[loss] Move { $number } decided the game: { $name } gave away { seeds }, turning a win into a loss.
            }
        }
    }
never_in_doubt =
    { $winner ->
        [you] No move changed the result: with perfect play from the start, you win by { seeds }.
       *[other] No move changed the result: with perfect play from the start, { $name } wins by { seeds }.
        [nobody] No move changed the result: with perfect play from the start, it is a draw.
    }
decided_off_board =
    { $winner ->
        [you] The game stopped early. With perfect play from here, you win by { seeds }.
       *[other] The game stopped early. With perfect play from here, { $name } wins by { seeds }.
        [nobody] The game stopped early. With perfect play from here, it is a draw.
    }
deciding_move = Deciding move
see_deciding_move = See deciding move
see_costliest_move = See costliest move
watch_from_start = Watch replay
next_mistake = Next mistake
show_best = Show best
show_played = Back to the game
showing_best = Better: pit { $key }
try_from_here = Try again from here
share_review = Share or copy the game

## The analysis board

analysis_title = Analysis board · Mancala
to_move = { $name } to move
best_pit =
    { $proven ->
        [yes] Pit { $key } is best.
       *[no] Pit { $key } looks best.
    }
pit_values = What each pit leads to
pit_values_explained = Each number is the mover's final lead if both sides play perfectly after that pit.
pit_named = Pit { $key }
pit_empty = Empty
outcome =
    { $result ->
        [win] Wins by { $count }
       *[draw] Draws
        [loss] Loses by { $count }
    }
all_proven = Every value is proven
proving = Proving… ≈ marks an estimate
some_estimated = ≈ marks an estimate
set_up = Set up
set_up_position = Set up a position
paste_briefly = Paste
paste_game = Paste a game
side_to_move = Side to move
fill_pits = Fill every pit
hole_pit = { $name }'s pit { $key }
hole_store = { $name }'s store
show_position = Analyse
share_position = Share the position

## Puzzles

puzzles_title = Mancala puzzles: find the one winning move
puzzle_kinds = Kinds of puzzle
daily_puzzle = Daily puzzle
daily_streak = Days in a row
endless_run = Endless run
run_best = Best streak: { $count }
puzzle_task = Your turn. Only one move wins.
puzzle_about = Puzzle { $number } · { $grade }
grade_1 = Gentle
grade_2 = Easy
grade_3 = Medium
grade_4 = Hard
grade_5 = Fiendish
puzzle_right = That's it! You win by { seeds }.
puzzle_revealed = Pit { $key } wins by { seeds }.
puzzle_only_win = No other move wins.
puzzle_loses = Not pit { $key }: it loses by { seeds }.
puzzle_draws = Not pit { $key }: it only draws.
puzzle_refuted =
    { $is_later ->
       *[no] Your opponent answers with pit { $key }.
        [yes] Even after your best follow-up, your opponent has pit { $key }.
    }
puzzle_line_ends = With perfect play it ends { $yours } to { $theirs }.
puzzle_missing = There is no such puzzle.
run_over = Your run ends at { $count }.
new_record = A new best streak!
come_back = Solved · next in { $hours } h
try_again = Try again
show_solution = Show solution
next_puzzle = Next puzzle
new_run = New run
more_puzzles = More puzzles
play_it_out = Play it out
share_puzzle = Share this puzzle
