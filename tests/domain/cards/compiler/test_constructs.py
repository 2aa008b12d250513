"""Each construct of the grammar, played on the board that board.py draws."""

# ruff: noqa: E501 - these are tables, and read best at one case a line.

import re
from unittest.mock import patch

import pytest

from domain.cards.compiler import meaning
from domain.cards.compiler.grammar import grammar_text
from domain.cards.compiler.readback import read_back
from domain.games import ruleset
from tests.domain.cards.compiler.board import Case, hero, play
from tests.domain.games.kaijudo.table import creature, duel, spell, tapped_cards
from tests.domain.scene import compiler

RULES = ruleset("kaijudo")


def cast(text, steps="", changes=""):
    return Case("cast", text, steps, changes)


def enters(effect, steps="", changes=""):
    return Case("summon", f"When this creature enters the battle zone, {effect}", steps, changes)


def in_play(text, steps="", changes=""):
    return Case("battle", text, steps, changes)


def banishes(which, names):
    return cast(f"Banish {which}.", "", "; ".join(f"{name} to discard" for name in names.split()))


def counts(what, number):
    return in_play(f"This creature gets +1000 power for each {what}.", "", f"Hero {3000 + 1000 * number}")


def holds(true, false):
    text = f"While {true}, this creature gets +1000 power.\nWhile {false}, this creature gets +500 power."
    return in_play(text, "", "Hero 4000")


def after(steps, changes, true, false):
    """A condition about the turn so far, tried as the turn ends."""
    text = f"At the end of your turn, if {true}, banish all Giants. If {false}, banish all Dragons."
    return in_play(text, f"{steps} > pass", f"{changes}; Ogre to discard; Imp untapped; Omen to hand")


def notices(event, steps, changes):
    return in_play(
        f"{event}, put all Giants into their owners' mana zones.", steps, f"{changes}; Ogre to mana"
    )


NEXT_TURN = "Ogre untapped; Imp untapped; Omen to hand"
BEAT_IMP = "Attack Imp with Hero > -"
HIT = "Attack p2 with Hero > - > Break shield 1 > -"

# fmt: off
WHICH_CARDS = [
    banishes("all creatures", "Wall Ogre Imp Wyrm Pup"),
    banishes("each enemy creature", "Wall Ogre Imp"),
    banishes("your creatures", "Wyrm Pup"),
    banishes("all tapped creatures", "Ogre Imp"),
    banishes("all untapped enemy creatures", "Wall"),
    banishes("all Dragons", "Wyrm"),
    banishes("all Water or Nature creatures", "Wyrm Pup"),
    banishes("all Darkness creatures, Giants, or Dragons", "Imp Ogre Wyrm"),
    banishes("all non-Hound creatures", "Ogre Wyrm"),
    banishes("all level 1 creatures", "Imp Pup"),
    banishes("all creatures that are level 3 or more", "Ogre Wyrm"),
    banishes("all creatures that cost 2", "Wall"),
    banishes("all creatures that have power 2000 or less and are tapped", "Imp"),
    banishes("all creatures with power greater than 3000", "Ogre"),
    banishes("all enemy creatures that aren't tapped", "Wall"),
    banishes('all creatures that have "Blocker" or "Slayer"', "Wall"),
    banishes('all enemy creatures that don\'t have "Blocker"', "Ogre Imp"),
    banishes('all creatures that have "gr" or "rm" in their names', "Ogre Wyrm"),
    banishes("all creatures named Wall", "Wall"),
    banishes("all creatures your opponent controls", "Wall Ogre Imp"),
    banishes("all creatures whose level is equal to the number of cards in your hand", "Wall"),
    banishes("all creatures whose level is equal to twice the number of Giants", "Wall"),
    banishes("the enemy creature with the highest power", "Ogre"),
    banishes("the enemy creature with the lowest level", "Imp"),
    enters("banish all creatures that have less power than it.", "", "Wall to discard; Imp to discard; Pup to discard"),
    enters("banish all other creatures that are the same level as it.", "", "Wyrm to discard"),
    enters("banish all Hounds other than this creature.", "", "Wall to discard; Imp to discard; Pup to discard"),
    enters("banish all creatures that have power more than or equal to its power.", "", "Hero to discard; Wyrm to discard; Ogre to discard"),
    enters("banish all creatures that have power greater than the power of this creature.", "", "Ogre to discard"),
    enters("banish all enemy creatures that share a civilization with it.", "", "Wall to discard; Ogre to discard"),
    enters("banish all enemy creatures that share a race with it.", "", "Wall to discard; Imp to discard"),
    enters("tap all creatures that have the same name as this creature.", "", "Hero tapped"),
    enters("tap all creatures that entered the battle zone this turn.", "", "Hero tapped"),
    enters("banish another Hound and this creature.", "!Hero > Pup", "Pup to discard; Hero to discard"),
    cast("Return all multi-civilization cards from your mana zone to your hand.", "", "Tide to hand"),
    cast("Return a creature or a spell from your discard pile to your hand.", "+Ghost > !Wyrm > Ash", "Ash to hand"),
    cast("Return a creature and/or a spell from your discard pile to your hand.", "- > Ash", "Ash to hand"),
    cast("Return a creature and a spell from your discard pile to your hand.", "", "Ghost to hand; Ash to hand"),
    cast("Banish 2 target enemy creatures.", "!Pup > Wall & Imp", "Wall to discard; Imp to discard"),
    cast("Banish up to two of your creatures.", "Pup", "Pup to discard"),
    cast("Banish any number of enemy creatures that have total power 3000 or less.", "!Ogre > Wall > Imp", "Wall to discard; Imp to discard"),
    cast("Tap a number of creatures equal to the number of Giants.", "Pup", "Pup tapped"),
    cast("Return a spell from your discard pile at random to your hand.", "", "Ash to hand"),
]

ACTIONS = [
    cast("Draw a card.", "", "One to hand"),
    cast("Draw 2 cards, then discard a spell.", "!Cub > Two", "One to hand; Two to discard"),
    cast("Draw up to 3 cards.", "2", "One to hand; Two to hand"),
    cast("Draw cards until you have 3 cards in hand.", "", "One to hand"),
    cast("Draw cards equal to the number of Dragons.", "", "One to hand"),
    cast("Discard any number of cards, then draw that many cards.", "Cub", "Cub to discard; One to hand"),
    cast("Discard your hand, then tap that many creatures.", "Pup & Wall", "Cub to discard; Jolt to discard; Pup tapped; Wall tapped"),
    cast("Discard a card, then tap up to that many creatures.", "Cub > Pup", "Cub to discard; Pup tapped"),
    cast("Count the number of tapped creatures and draw that many cards.", "", "One to hand; Two to hand"),
    cast("Your opponent chooses and discards a card.", "Ruse", "Ruse to discard"),
    cast("Each player banishes one of his or her creatures.", "!Wall > Pup > Imp", "Pup to discard; Imp to discard"),
    cast("Target player discards his or her hand.", "p2", "Spy to discard; Ruse to discard"),
    cast("Choose a player. That player draws a card.", "p2", "Omen to hand"),
    cast("Banish target creature. Its owner draws a card.", "Imp", "Imp to discard; Omen to hand"),
    cast("Put target enemy creature on the bottom of its owner's deck.", "Ogre", "Ogre to bottom"),
    cast("Put target creature on top of its owner's deck. Draw a card.", "Pup", "Pup to hand"),
    cast("Put a creature into the battle zone from your discard pile.", "", "Ghost to battle"),
    cast("Put a card from your hand into the battle zone.", "!Jolt > Cub", "Cub to battle"),
    cast("Put a creature from your discard pile into the battle zone tapped.", "", "Ghost to battle; Ghost tapped"),
    cast("Add the top 2 cards of your deck to your shield zone as new shields.", "", "One to shields; Two to shields"),
    cast("Put a number of cards from the top of your deck equal to the number of Giants into your mana zone.", "", "One to mana"),
    cast("Shuffle your discard pile into your deck. Search your deck for a card named Ghost and put it into your hand. Put all spells from your deck into your mana zone. Put all cards that are level 2 or more from your deck into your hand.", "Ghost", "Ghost to hand; Ash to mana; Two to mana; One to hand; Three to hand"),
    cast("Search your deck. Put all cards that are level 2 or more from it into your hand. Put a spell from it into your mana zone. Then shuffle your deck.", "Two", "One to hand; Three to hand; Two to mana"),
    cast("Look at the top card of your deck. Put it into your discard pile or into your mana zone.", "To the mana", "One to mana"),
    cast("Look at the top 3 cards of your deck and put them back in any order. Draw a card.", "One > Two", "Three to hand"),
    cast("Look at the top 3 cards of your deck. Put one of them into your hand, one into your mana zone, and one on the bottom.", "Two > Three", "Two to hand; Three to mana; One to bottom"),
    cast("Look at the top 3 cards of your deck. Choose a spell and add it to your hand. Put the rest on the bottom of your deck in any order.", "!One > Two > Three", "Two to hand; One to bottom; Three to bottom"),
    cast("Reveal the top 2 cards of your deck. Put the revealed cards on the bottom of your deck in a random order.", "", "One to bottom; Two to bottom"),
    cast("Look at the top 2 cards of your deck. You may reveal a Dragon from among them to your hand.", "One", "One to hand"),
    cast("Reveal cards from the top of your deck until you reveal a spell. Put the revealed spell into your hand and the rest into your mana zone.", "", "Two to hand; One to mana"),
    cast("Choose target creature. Reveal cards from the top of your deck until a creature of the same level or less is revealed. Put it into your hand.", "Wall", "Three to hand"),
    cast("Name a card. Then reveal cards from the top of your deck until you reveal that card. Put all the revealed cards into your hand.", "!Spy > Two", "One to hand; Two to hand"),
    cast("Name a card. Banish all creatures that have that name.", "Imp", "Imp to discard"),
    cast("Choose a number. Tap each creature whose level is equal to that number.", "3", "Wyrm tapped"),
    cast("Choose a number equal to the power of one of your creatures. Banish all enemy creatures that have less power than that number.", "Wyrm", "Wall to discard; Imp to discard"),
    cast("Choose a civilization. Banish all creatures of that civilization.", "Darkness", "Imp to discard"),
    cast("Your opponent reveals his or her hand. You choose a spell from it and your opponent discards that spell.", "", "Ruse to discard"),
    cast("Discard a card. Banish all creatures that are the same level as the discarded card.", "Cub", "Cub to discard; Wall to discard"),
    cast("Discard a card. Draw a card for each creature discarded this way.", "Cub", "Cub to discard; One to hand"),
    cast("Choose 2 creatures. Draw a card for each Dragon chosen this way. Banish the chosen creatures.", "Wyrm & Imp", "One to hand; Wyrm to discard; Imp to discard"),
    cast("Put the top 2 cards of your deck into your mana zone. For each spell put into your mana zone this way, tap a creature.", "Pup", "One to mana; Two to mana; Pup tapped"),
    cast("Banish all Hounds. Draw a card for each Nature creature banished this way.", "", "Wall to discard; Imp to discard; Pup to discard; One to hand"),
    cast("Tap all enemy creatures. Draw a card for each creature tapped this way.", "", "Wall tapped; One to hand"),
    cast("Untap target creature.", "Ogre", "Ogre untapped"),
    cast("Tap or untap target creature.", "Imp > Choose to untap", "Imp untapped"),
    cast("Tap all Dragons or draw a card.", "Choose to draw", "One to hand"),
    cast("Break one of your opponent's shields.", "shield 2 > -", "Away to hand"),
    enters("it breaks one of your shields.", "shield 1 > -", "Left to hand"),
    enters("you may have it battle target enemy creature.", "Yes > Wall", "Wall to discard"),
    cast("One of your Water or Nature creatures gets +3000 power this turn and battles target enemy creature.", "Wyrm > Ogre", "Wyrm 6000; Ogre to discard"),
    cast("Cast a spell from your hand for free.", "!Cub > Jolt", "Jolt to discard; One to hand"),
    cast("Summon a creature for free from your discard pile.", "", "Ghost to battle"),
    cast("Choose a spell in your discard pile and cast it for free. Put it on the bottom of your deck instead of into your discard pile after you cast it.", "", "One to hand; Ash to bottom"),
    enters("put a spell from your discard pile under it.", "", "Ash to beneath"),
    cast("Clash with your opponent. If you won the clash, tap all Dragons. If you lost the clash, tap all Hounds.", "", "Wyrm tapped; One to bottom; Omen to bottom"),
    cast("You win the game.", "", "Hero to casting; p1 wins"),
    cast("You lose the game.", "", "Hero to casting; p2 wins"),
]

SENTENCES = [
    cast("You may discard a card. If you do, draw a card. Otherwise, tap all Dragons.", "Cub", "Cub to discard; One to hand"),
    cast("You may discard a card. If you don't, tap all Dragons.", "-", "Wyrm tapped"),
    cast("You may discard 3 cards. If you do, tap all Dragons.", "!Yes > No", ""),
    cast("Your opponent may draw a card. If he or she does, tap all Dragons.", "Yes", "Omen to hand; Wyrm tapped"),
    cast("Reveal the top card of your deck. If it's a spell, draw 2 cards. If it's a Dragon, put it into your mana zone. Otherwise, draw 3 cards.", "", "One to mana"),
    cast("Reveal the top card of your deck. If its a spell, draw 2 cards. If it's not, put it into your mana zone.", "", "One to mana"),
    cast("Reveal the top card of your deck. If it isn't a spell, put it into your mana zone.", "", "One to mana"),
    cast("Reveal the top 3 cards of your deck. If each of them is a different level, put them all into your mana zone.", "", "One to mana; Two to mana; Three to mana"),
    cast("Tap target creature. If you have a Dragon, banish it instead.", "Wall", "Wall to discard"),
    cast("Tap target creature. If it's a Giant, banish it instead.", "Wall", "Wall tapped"),
    cast("Draw a card if you have a Giant. Tap all Dragons unless you have a Giant.", "", "Wyrm tapped"),
    cast("Banish target creature unless your opponent discards a card.", "Wall > -", "Wall to discard"),
    cast("Banish target creature unless your opponent discards a card.", "Wall > Spy", "Spy to discard"),
    cast("If your opponent has more creatures than you, draw cards equal to the difference.", "", "One to hand"),
    cast("For each tapped creature, you may draw a card.", "Yes > No", "One to hand"),
    cast("Choose one:\n- Draw a card.\n- Tap all Dragons.", "\u2022 Tap", "Wyrm tapped"),
    cast("Choose one or both:\n- Draw a card.\n- Tap all Dragons.", "\u2022 Tap & \u2022 Draw", "Wyrm tapped; One to hand"),
    cast("Choose a creature. At the end of the turn, banish it.", "Pup > +Attack p2 with Pup > pass", f"Pup to discard; {NEXT_TURN}"),
    cast("Banish all Dragons at the start of your next turn.", "pass > pass", f"Wyrm to discard; One to hand; {NEXT_TURN}"),
    in_play("When this creature attacks a Hound, banish it at the end of the attack.", BEAT_IMP, "Imp to discard; Hero to discard"),
    enters("return it from the battle zone to your hand. Then return it from your discard pile to the battle zone.", "", "Hero to hand"),
]

CONTINUOUS = [
    cast('Target creature gets +2000 power and "Slayer" until the end of the turn.', "Pup", "Pup 3000; Pup gains Slayer"),
    cast("Target creature gets +2000 until the end of the turn.", "Pup > pass", NEXT_TURN),
    cast("Target creature gets +2000 power until the start of your next turn.", "Pup > pass", f"Pup 3000; {NEXT_TURN}"),
    cast("Target creature gets +2000 power until the start of your next turn.", "Pup > pass > pass", f"One to hand; {NEXT_TURN}"),
    cast("Until the end of your next turn, target creature gets +2000 power.", "Pup > pass > pass", f"Pup 3000; One to hand; {NEXT_TURN}"),
    cast("Target creature gets +2000 power until the end of your opponent's next turn.", "Pup > pass", f"Pup 3000; {NEXT_TURN}"),
    cast("Target creature loses 1000 power this turn.", "Ogre", "Ogre 4000"),
    cast("Choose one of your creatures. Target enemy creature loses power equal to that creature's power this turn.", "Wyrm > Ogre", "Ogre 2000"),
    enters("target creature gets power equal to this creature's power this turn.", "Pup", "Pup 4000"),
    cast("Choose a creature. Double its power until the end of the turn.", "Wyrm", "Wyrm 6000"),
    cast('All enemy Hounds that have "Blocker" lose "Blocker" this turn.', "Attack Imp with Wyrm", "Imp to discard; Wyrm tapped; Wall gains no Blocker"),
    cast('Target creature gets "Whenever this creature attacks, draw a card." this turn.', "Wyrm > Attack Imp with Wyrm > -", "One to hand; Imp to discard; Wyrm tapped; Wyrm gains an effect of Hero"),
    cast("This turn, whenever a creature is banished, draw a card.", "Attack Imp with Wyrm > -", "One to hand; Imp to discard; Wyrm tapped"),
    cast("This turn, if a creature would be banished, return it to its owner's hand instead.", "Attack Imp with Wyrm > -", "Imp to hand; Wyrm tapped"),
    cast("This turn, all Dragons get +1000 power, and if a creature would be banished, return it to its owner's hand instead.", "Attack Imp with Wyrm > -", "Imp to hand; Wyrm tapped; Wyrm 4000"),
    cast("All Giants don't untap at the start of your opponent's next turn.", "pass > pass > pass", f"One to hand; {NEXT_TURN}"),
    cast("All Giants don't untap at the start of your opponent's next turn.", "pass", "Imp untapped; Omen to hand; Ogre gains an effect of Hero"),
    cast("Tap all Dragons. They don't untap at the start of your next turn.", "pass > pass", f"Wyrm tapped; Wyrm gains an effect of Hero; One to hand; {NEXT_TURN}"),
    cast("Choose a creature. While attacking, it can attack untapped creatures this turn.", "Pup > +Attack Wall with Pup > !Attack Wall with Wyrm", "Pup gains an effect of Hero"),
]

STATICS = [
    in_play("Each of your other creatures gets +1000 power.", "", "Wyrm 4000; Pup 2000"),
    in_play("This creature gets +1000 power during your turn. During your opponent's turn, it gets +500 power.", "", "Hero 4000"),
    in_play("This creature gets +1000 power while you have a Dragon.\nThis creature gets +500 power unless you have a Dragon.", "", "Hero 4000"),
    in_play("While attacking, this creature gets +3000 power.", "Attack Ogre with Hero > -", "Ogre to discard; Hero tapped"),
    in_play("While attacking a Giant, this creature gets +3000 power.", "Attack Ogre with Hero > -", "Ogre to discard; Hero tapped"),
    in_play("While this creature is attacking your opponent, it gets +3000 power.", "Attack Ogre with Hero > -", "Hero to discard"),
    in_play("While battling, this creature gets +3000 power.", "Attack Ogre with Hero > -", "Ogre to discard; Hero tapped"),
    in_play("While battling a Giant, this creature gets +3000 power.", "Attack Ogre with Hero > -", "Ogre to discard; Hero tapped"),
    in_play("Blocker\nWhile blocking, this creature gets +3000 power.", "pass > Attack p1 with Ogre > Block", "Ogre to discard; Hero tapped; Imp untapped; Omen to hand"),
    in_play("While being attacked, this creature gets +3000 power.", f"{BEAT_IMP} > pass > Attack Hero with Ogre", "Ogre to discard; Imp to discard; Hero tapped; Omen to hand"),
    in_play("While this creature is battling a Giant, neither creature can be banished.", "Attack Ogre with Hero > -", "Hero tapped"),
    in_play("This creature can't be banished.", "Attack Ogre with Hero > -", "Hero tapped"),
    in_play("This creature can't leave the battle zone.", "Attack Ogre with Hero > -", "Hero tapped"),
    in_play("This creature wins all its battles.", "Attack Ogre with Hero > -", "Ogre to discard; Hero tapped"),
    in_play("This creature loses all its battles.", BEAT_IMP, "Hero to discard"),
    in_play("This creature can't attack Giants.", "!Attack Ogre with Hero > +Attack Imp with Hero"),
    in_play("This creature can attack only creatures.", "!Attack p2 with Hero > +Attack Imp with Hero"),
    in_play("This creature attacks each turn if able.", f"!End > {BEAT_IMP} > +End", "Imp to discard; Hero tapped"),
    in_play('This creature can attack untapped Hounds that have "Blocker."', "+Attack Wall with Hero > !Attack Wall with Pup"),
    Case("summon", "This creature can attack tapped Hounds on the turn it enters the battle zone.", "+Attack Imp with Hero > !Attack p2 with Hero"),
    in_play('Guard, Skirmisher\nThis creature can attack as though it didn\'t have "Guard."', "+Attack Imp with Hero > !Attack p2 with Hero"),
    in_play("Guard\nThis creature can attack as though it didn't have that ability.", "+Attack p2 with Hero"),
    in_play("This creature can't be blocked by Hounds that have less power than it.", "Attack Imp with Hero", "Imp to discard; Hero tapped"),
    in_play("This creature can't be blocked except by Giants.", "Attack Imp with Hero", "Imp to discard; Hero tapped"),
    in_play("This creature can't be attacked by Giants.", f"{BEAT_IMP} > pass > !Attack Hero with Ogre > +Attack Hero with Wall", "Imp to discard; Hero tapped; Ogre untapped; Omen to hand"),
    in_play("You can't be attacked.", "pass > !Attack p1", NEXT_TURN),
    in_play("This creature can't be attacked or blocked.", "Attack Imp with Hero > pass > !Attack Hero", "Imp to discard; Hero tapped; Ogre untapped; Omen to hand"),
    in_play("Your first creature that attacks each turn can't be blocked by Hounds.", "Attack Imp with Hero > Attack p2 with Wyrm > Block", "Imp to discard; Hero tapped; Wyrm tapped; Wall to discard"),
    in_play("Your opponent can't block Hounds.", "Attack Imp with Hero > Attack p2 with Wyrm > Block", "Imp to discard; Hero tapped; Wyrm tapped; Wall to discard"),
    in_play("Your opponent can't attack or block with creatures.", "Attack Imp with Hero > pass > !Attack", "Imp to discard; Hero tapped; Ogre untapped; Omen to hand"),
    in_play("Blocker\nThis creature can block only Darkness creatures.", "pass > Attack p1 with Ogre > Break shield 1 > - > Attack p1 with Imp > Block", "Left to hand; Imp to discard; Hero tapped; Omen to hand"),
    in_play("Each time a Giant attacks, it attacks this creature if able.", f"{BEAT_IMP} > pass > !Attack p1 with Ogre > +Attack p1 with Wall", "Imp to discard; Hero tapped; Ogre untapped; Ogre gains an effect of Hero; Omen to hand"),
    in_play("This creature breaks an additional shield.", "Attack p2 with Hero > - > -", "Far to hand; Away to hand; Hero tapped"),
    in_play("This creature breaks 2 additional shields.", "Attack p2 with Hero > - > -", "Far to hand; Away to hand; Hero tapped"),
    Case("summon", "This creature enters the battle zone tapped.", "", "Hero tapped"),
    in_play("All Giants don't untap at the start of your opponent's turn.", "pass", "Imp untapped; Omen to hand; Ogre gains an effect of Hero"),
    in_play("This creature can't be targeted by your opponent's spells or abilities.", "pass > Cast Ruse > !Hero > Pup", f"Pup tapped; Ruse to discard; {NEXT_TURN}"),
    in_play("All Giants are Dragons in addition to their other creature types. All Dragons get +1000 power.", "", "Wyrm 4000; Ogre 6000; Ogre gains an effect of Hero"),
    in_play("Players can't cast spells.", "!Cast Jolt > +Summon Cub"),
    in_play('All creatures in your shield zone have "Shield Blast."', "pass > Attack p1 with Imp > Break shield 1 > Shield Blast", "Left to battle; Ogre untapped; Omen to hand"),
    in_play('All creatures in your shield zone have "Shield Blast." You can\'t use "Shield Blast" abilities.', "pass > Attack p1 with Imp > Break shield 1 > !Shield Blast > -", "Left to hand; Ogre untapped; Omen to hand"),
    in_play("You tap 4 more mana cards to summon creatures.", "!Summon Cub > +Cast Jolt"),
    in_play("Your spells cost 5 more to cast.", "!Cast Jolt > +Summon Cub"),
    Case("hand", "You tap 2 less mana cards to summon this creature.", "Cast Jolt > Summon Cub > Summon Hero", "Jolt to discard; One to hand; Cub to battle; Hero to battle"),
    Case("hand", "This creature costs 1 less to summon.", "Cast Jolt > Summon Cub > +Summon Hero", "Jolt to discard; One to hand; Cub to battle"),
    Case("hand", "This creature costs 2 less to summon for each spell in your discard pile.", "Cast Jolt > Summon One > Summon Hero", "Jolt to discard; One to battle; Hero to battle"),
    Case("hand", "For each Dragon you have, tap 3 less mana cards to summon this creature.", "Cast Jolt > Summon One > +Summon Hero", "Jolt to discard; One to battle"),
    Case("hand", "You tap 3 less mana cards to summon this creature for each Dragon you have.", "Cast Jolt > Summon One > +Summon Hero", "Jolt to discard; One to battle"),
    in_play("You tap 3 less mana cards to summon the second creature you summon each turn.", "Cast Jolt > Summon One > Summon Cub", "Jolt to discard; One to battle; Cub to battle"),
    Case("hand", "While you have 2 or more Dragons, you may summon this creature from your hand for free.", "Cast Jolt > Summon One > +Summon Hero", "Jolt to discard; One to battle"),
    Case("discard", "While you have a Dragon, you may summon this creature from your discard pile.", "Summon Hero", "Hero to battle; Hero gains an effect of Hero"),
    Case("summon", "Evolution \u2014 Put on one of your non-evolution Dragons.", "", "Wyrm to beneath"),
    in_play("Unleash \u2014 Banish all enemy creatures that have less power than the card used to unleash this creature.", "Attack Ogre with Hero > Discard Base > -", "Base to discard; Imp to discard; Hero to discard"),
]

COUNTS = [
    counts("of your other creatures", 2),
    counts("card under it", 1),
    counts("card in your opponent's hand", 2),
    counts("card you have in your hand fewer than 5", 3),
    counts("card you have in your mana zone more than your opponent", 1),
    counts("civilization in your mana zone", 3),
    counts("civilization among enemy creatures", 2),
    in_play("This creature gets +1000 power for each spell you cast this turn.", "Cast Jolt", "Hero 4000; Jolt to discard; One to hand"),
    in_play("This creature gets +1000 power for each creature banished this turn.", BEAT_IMP, "Hero 4000; Hero tapped; Imp to discard"),
    in_play("This creature gets +1000 power for each shield that was broken this turn.", HIT, "Hero 4000; Hero tapped; Far to hand"),
]

CONDITIONS = [
    holds("you have a Dragon", "you have a Giant"),
    holds("you have no Giants", "you have no Dragons"),
    holds("you don't have a Giant", "you don't have any Dragons"),
    holds("you have another Hound", "you have another Fire creature"),
    holds("you have 2 or fewer shields", "you have 3 or more shields"),
    holds("you have exactly 2 cards in hand", "you have more than 2 cards in hand"),
    holds("your opponent has only Hounds or Giants", "you have only Hounds"),
    holds("you have the same number or more shields than your opponent", "you have fewer shields than your opponent"),
    holds("you have fewer Giants in the battle zone than your opponent", "you have more cards in your hand than your opponent"),
    holds("you have the same number or fewer shields than your opponent", "you have more shields than your opponent"),
    holds("you have both a Light card and a Fire card in your mana zone", "you have both a Nature card and a Fire card in your mana zone"),
    holds("your opponent has 2 cards in his or her hand", "your hand is empty"),
    holds("there are 2 tapped creatures", "there are no tapped creatures"),
    holds("at least 2 of your opponent's creatures are tapped", "one of your creatures is tapped"),
    holds("all cards in your mana zone are creatures", "all cards in your mana zone are Fire cards"),
    holds("this creature has power 3000 or more", "its power is more than 9000"),
    holds("this creature is in the battle zone", "this creature is in your hand"),
    holds("this creature has a card under it", "this creature has 2 or more cards under it"),
    holds("it's your turn and you have a Dragon", "it's your turn and you have a Giant"),
    holds("you have a Giant or you have a Dragon", "you have a Giant or you have no shields"),
    after("Cast Jolt", "Jolt to discard; One to hand", "you cast a spell this turn", "you summoned a creature this turn"),
    after(HIT, "Hero tapped; Far to hand", "this creature broke a shield this turn", "this creature won a battle this turn"),
    after(HIT, "Hero tapped; Far to hand", "this creature attacked this turn", "this creature didn't attack this turn"),
    after("Attack Ogre with Pup > -", "Pup to discard", "a Hound was banished this turn", "a Dragon was banished this turn"),
]

TRIGGERS = [
    notices("Whenever another creature enters the battle zone under your control", "Summon Cub", "Cub to battle"),
    notices("Whenever a creature enters the battle zone from your hand", "Summon Cub", "Cub to battle"),
    notices("Whenever you put a creature into the battle zone", "Summon Cub", "Cub to battle"),
    notices("Whenever you summon your first creature each turn", "Summon Cub", "Cub to battle"),
    notices("When this creature attacks, cast all spells from your discard pile for free.\nWhenever you cast your second spell each turn", "Cast Jolt > Attack Imp with Hero > -", "Jolt to discard; One to hand; Two to hand; Three to hand; Imp to discard; Hero tapped"),
    in_play("Whenever you cast your third spell each turn, tap all Dragons.", "Cast Jolt", "Jolt to discard; One to hand"),
    notices("Whenever you cast a spell", "Cast Jolt", "Jolt to discard; One to hand"),
    notices("Whenever you draw a card", "Cast Jolt", "Jolt to discard; One to hand"),
    notices("Whenever a spell is put into your discard pile from anywhere", "Cast Jolt", "Jolt to discard; One to hand"),
    notices("Whenever this creature or one of your Dragons attacks", "Attack Imp with Wyrm > -", "Imp to discard; Wyrm tapped"),
    notices("Whenever a Hound is attacked", BEAT_IMP, "Imp to discard; Hero tapped"),
    notices("Whenever a Hound leaves the battle zone during your turn", BEAT_IMP, "Imp to discard; Hero tapped"),
    notices("Whenever a Hound enters or leaves the battle zone", BEAT_IMP, "Imp to discard; Hero tapped"),
    notices("Whenever this creature wins a battle against a Hound", BEAT_IMP, "Imp to discard; Hero tapped"),
    notices("Whenever this creature battles a Hound", BEAT_IMP, "Imp to discard; Hero tapped"),
    notices("During each of your turns, at the start of each battle that includes this creature", BEAT_IMP, "Imp to discard; Hero tapped"),
    notices("Whenever this creature becomes tapped", BEAT_IMP, "Imp to discard; Hero tapped"),
    notices("Whenever this creature attacks your opponent and isn't blocked", HIT, "Far to hand; Hero tapped"),
    notices("Whenever this creature breaks a shield", HIT, "Far to hand; Hero tapped"),
    notices("Whenever a shield is broken", HIT, "Far to hand; Hero tapped"),
    notices("Whenever this creature is blocked", "Attack p2 with Hero > Block", "Wall to discard; Hero tapped"),
    notices("Whenever a creature blocks a Hound", "Attack p2 with Hero > Block", "Wall to discard; Hero tapped"),
    notices("At the end of each of your turns", "pass", "Imp untapped; Omen to hand"),
    notices("At the start of your opponent's turn", "pass", "Imp untapped; Omen to hand"),
    notices("Whenever you're attacked", "pass > Attack p1 with Imp > Break shield 1 > -", "Left to hand; Omen to hand"),
    notices("Whenever a creature becomes the target of one of your opponent's spells", "pass > Cast Ruse > Pup", "Pup tapped; Ruse to discard; Imp untapped; Omen to hand"),
    notices("When this creature attacks, discard a card.\nWhenever a player discards a spell", "Attack Imp with Hero > Jolt > -", "Jolt to discard; Imp to discard; Hero tapped"),
    notices("When this creature attacks, clash with your opponent.\nWhenever you win a clash", BEAT_IMP, "One to bottom; Omen to bottom; Imp to discard; Hero tapped"),
    notices("When this creature attacks, clash with your opponent.\nWhenever your opponent clashes", BEAT_IMP, "One to bottom; Omen to bottom; Imp to discard; Hero tapped"),
    notices("Unleash \u2014 Draw a card.\nWhenever you unleash a creature", "Attack Imp with Hero > Discard Base > -", "Base to discard; One to hand; Imp to discard; Hero tapped"),
    notices("Unleash \u2014 Draw a card.\nWhenever this creature is unleashed", "Attack Imp with Hero > Discard Base > -", "Base to discard; One to hand; Imp to discard; Hero tapped"),
    in_play("Whenever you draw a card other than the first card of their turn, tap a Dragon.", "Cast Jolt > +Attack p2 with Wyrm", "Jolt to discard; One to hand"),
    in_play("When this creature attacks, draw 2 cards.\nWhenever you draw a card for the first time each turn, put a card from your hand into your mana zone.", "Attack Imp with Hero > Cub > -", "One to hand; Two to hand; Cub to mana; Imp to discard; Hero tapped"),
    in_play("Whenever one of your creatures loses a battle, return the winning creature to its owner's hand.", "Attack Ogre with Pup > -", "Pup to discard; Ogre to hand"),
    in_play("Whenever this creature wins a battle, put the losing creature into its owner's mana zone.", BEAT_IMP, "Imp to mana; Hero tapped"),
    in_play("Whenever this creature attacks your opponent, he or she draws a card.", HIT, "Omen to hand; Far to hand; Hero tapped"),
    in_play("Whenever a creature blocks, return the attacking creature to its owner's hand.", "Attack p2 with Wyrm > Block", "Wyrm to hand; Wall tapped"),
    in_play("Whenever this creature battles, return the other creature to its owner's hand.", "Attack Ogre with Hero > -", "Ogre to hand; Hero tapped"),
    in_play("When this creature is banished, return it to your hand.", "Attack Ogre with Hero > -", "Hero to hand"),
    in_play("When this creature is put into your discard pile, draw a card.", "Attack Ogre with Hero > -", "Hero to discard; One to hand"),
]

REPLACEMENTS = [
    in_play("If this creature would be banished, put it into your mana zone instead.\nWhen this creature is banished, draw a card.", "Attack Ogre with Hero > -", "Hero to mana"),
    in_play("If this creature would be banished while you have a Giant, return it to your hand instead.", "Attack Ogre with Hero > -", "Hero to discard"),
    in_play("While you have a Dragon, if this creature would be banished, return it to your hand instead.", "Attack Ogre with Hero > -", "Hero to hand"),
    in_play("If this creature would leave the battle zone, you may discard a card instead.", "Attack Ogre with Hero > - > Cub", "Cub to discard; Hero tapped"),
    in_play("Each time a Hound loses a battle and would be banished, return it to its owner's hand instead.", BEAT_IMP, "Imp to hand; Hero tapped"),
    in_play("Whenever a Fire creature wins a battle and the losing creature would be banished, it is put into its owner's hand instead.", BEAT_IMP, "Imp to hand; Hero tapped"),
    in_play("If a spell would be put into your discard pile, put it into your mana zone instead.", "Cast Jolt", "Jolt to mana; One to hand"),
    in_play("If a spell would enter your discard pile, put it into your mana zone instead.", "Cast Jolt", "Jolt to mana; One to hand"),
    in_play("If a shield would be broken, you may destroy this creature instead.", "pass > Attack p1 with Imp > Break shield 1 > Yes", "Hero to discard; Ogre untapped; Omen to hand"),
    in_play("If you would draw a card, draw 2 cards instead.", "Cast Jolt", "Jolt to discard; One to hand; Two to hand"),
    in_play("The first time you would draw a card during your turn, tap all Dragons instead.\nWhen this creature attacks, draw 2 cards.", BEAT_IMP, "Wyrm tapped; One to hand; Imp to discard; Hero tapped"),
]

UNDER = "Unleash \u2014 Check the card you unleashed this creature with."
HERO_BEATS_IMP = "Imp to discard; Hero tapped"
FOR_A_TURN = [
    cast("Whenever one of your creatures attacks this turn, draw a card.", "Attack Imp with Wyrm > -", "Imp to discard; Wyrm tapped; One to hand"),
    cast("Whenever one of your creatures attacks this turn, draw a card.", "pass > pass > Attack p2 with Wyrm > - > Break shield 1 > -", f"{NEXT_TURN}; One to hand; Wyrm tapped; Far to hand"),
    cast("Choose a Dragon. Whenever it wins a battle this turn, choose an enemy creature. Return that creature to its owner's hand.", "Attack Imp with Wyrm > - > Ogre", "Imp to discard; Wyrm tapped; Ogre to hand"),
    cast("Choose a Dragon. Whenever that creature wins a battle this turn, choose one of your opponent's shields. The creature breaks that shield.", "Attack Imp with Wyrm > - > shield 1 > -", "Imp to discard; Wyrm tapped; Far to hand"),
    enters("choose a Dragon. If that creature would be banished this turn, return it to your hand instead.", "Attack Ogre with Wyrm > -", "Wyrm to hand"),
    enters("choose a Dragon. If that creature would be banished this turn, return it to your hand instead.", "Attack Ogre with Pup > -", "Pup to discard"),
    cast("Tap all Dragons. At the end of your turn, untap them.", "pass", NEXT_TURN),
    cast("At the end of the turn, choose an enemy creature. Banish it.", "+Attack Imp > pass > Imp > -", "Imp to discard; Ogre untapped; Omen to hand"),
    cast("Each of your Dragons gets +3000 power while battling this turn.", "Attack Ogre with Wyrm > -", "Ogre to discard; Wyrm tapped; Wyrm gains an effect of Hero"),
    cast("Each of your Dragons can't be blocked this turn while attacking creatures.", "Attack Imp with Wyrm", "Imp to discard; Wyrm tapped; Wyrm gains an effect of Hero"),
    cast("Each of your Dragons can't be blocked this turn while attacking creatures.", "Attack p2 with Wyrm > Block with Wall", "Wall to discard; Wyrm tapped; Wyrm gains an effect of Hero"),
    cast("This turn, each of your Dragons attacks if able.", "!End the turn", "Wyrm gains an effect of Hero"),
    cast("Each of your Dragons can't break shields this turn.", "Attack p2 with Wyrm > -", "Wyrm tapped; Wyrm gains an effect of Hero"),
    cast('Each of your Dragons gets "While this creature is tapped, it has "Slayer"" this turn.', "Attack Imp with Wyrm > -", "Imp to discard; Wyrm tapped; Wyrm gains an effect of Hero, Slayer"),
]
OF_ONE_CARD = [
    in_play(f"{UNDER} If the card was Fire, tap all Dragons. If the card was a creature, draw a card.", "Attack Imp with Hero > Discard Base > -", f"{HERO_BEATS_IMP}; Base to discard; Wyrm tapped; One to hand"),
    in_play(f"{UNDER} If the card was Water, tap all Dragons. If the card wasn't Water, draw a card.", "Attack Imp with Hero > Discard Base > -", f"{HERO_BEATS_IMP}; Base to discard; One to hand"),
    cast("Return a multi-civilization card from your mana zone to your hand. If it's a Water card, tap all Dragons. If it's a Light card, draw a card. Otherwise, banish all Giants.", "", "Tide to hand; Wyrm tapped; One to hand"),
    cast("Return a multi-civilization card from your mana zone to your hand. If it's a Fire card, tap all Dragons. If it's a Nature card, draw a card. Otherwise, banish all Giants.", "", "Tide to hand; Ogre to discard"),
]
CLASH_AND_PLAY = "you may clash with your opponent. If you won the clash by revealing {}, instead of putting that card on the bottom of your deck, you may play it for free."
OTHERS = [
    enters(CLASH_AND_PLAY.format("a non-evolution creature or a spell"), "Yes > Yes", "One to battle; Omen to bottom"),
    enters(CLASH_AND_PLAY.format("a creature"), "Yes > No", "One to bottom; Omen to bottom"),
    enters(CLASH_AND_PLAY.format("a spell"), "Yes", "One to bottom; Omen to bottom"),
    enters("clash with your opponent. If you won the clash and have at least 2 shields, put one of them into your hand.", "shield 1", "One to bottom; Omen to bottom; Left to hand"),
    enters("clash with your opponent. If you won the clash and have 3 or more shields, draw a card.", "", "One to bottom; Omen to bottom"),
    cast("Put up to 2 cards from the top of your deck into your mana zone.", "+0 > +2 > !3 > 1", "One to mana"),
    cast("Your opponent may choose and banish one of his or her creatures. If he or she doesn't, draw a card.", "Imp", "Imp to discard"),
    cast("Your opponent may choose and banish one of his or her creatures. If he or she doesn't, draw a card.", "-", "One to hand"),
    banishes("all creatures that have more than 2000 power", "Ogre Wyrm"),
    banishes("all creatures with 2000 power or less", "Wall Imp Pup"),
    banishes("all creatures with 3000 power or more", "Ogre Wyrm"),
    holds("you have a Dragon", "you have at least one creature in the battle zone from each civilization"),
    notices("Whenever a card enters your discard pile", "Cast Jolt", "Jolt to discard; One to hand"),
    in_play("If this creature would be banished, return it to your hand.", "Attack Ogre with Hero > -", "Hero to hand"),
    in_play("This creature gets +3000 power while attacking.", "Attack Ogre with Hero > -", "Ogre to discard; Hero tapped"),
    cast("Search your deck for a spell, then shuffle and put that card on top of your deck. Draw a card.", "Two", "Two to hand; One to bottom"),
    cast("Your Dragons can attack untapped creatures this turn as though they were tapped.", "Attack Wall with Wyrm", "Wall to discard; Wyrm tapped; Wyrm gains an effect of Hero"),
    cast("Your opponent discards a random spell.", "", "Ruse to discard"),
    cast("Choose a Giant. Your creatures can't attack it this turn.", "!Attack Ogre > +Attack Imp", "Wyrm gains an effect of Hero; Pup gains an effect of Hero"),
    in_play("Trapper", "Attack Ogre with Hero > -", "Hero to discard; Ogre to mana"),
    in_play("World Breaker", "Attack p2 with Hero > - > -", "Hero tapped; Far to hand; Away to hand"),
]
# fmt: on

CASES = [
    *WHICH_CARDS,
    *ACTIONS,
    *SENTENCES,
    *CONTINUOUS,
    *STATICS,
    *COUNTS,
    *CONDITIONS,
    *TRIGGERS,
    *REPLACEMENTS,
    *FOR_A_TURN,
    *OF_ONE_CARD,
    *OTHERS,
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.text[:70])
def test_the_text_does_what_it_says(case):
    assert play(case) == sorted(change.strip() for change in case.changes.split(";") if change.strip())
    assert all(read_back(hero(case), RULES))


ANY_BASE = "Each of your Slimes can be evolved on as though it had all creature types, card names, and civilizations."
STEADFAST = "Your opponent's spells or abilities can't cause you to discard cards."
SLIPPERY = "If an opponent's spell or ability would cause you to discard this creature, put it into the battle zone instead."


def test_a_creature_can_be_any_evolutions_base():
    wyrm = creature("Wyrm", "Evolution \u2014 Put on one of your Dragons.", type="evolution creature")
    game = duel(
        wyrm,
        creature("Clay", ANY_BASE, races=("Slime",)),
        p1={"hand": ["Wyrm"], "mana": ["Pebble"], "battle": ["Pebble", "Clay"]},
    )
    assert game.do("Summon Wyrm").cards("p1", "beneath") == ["Clay"]


@pytest.mark.parametrize(
    ("side", "kept_in"), [({"hand": ["Eel"]}, "battle"), ({"hand": ["Eel"], "battle": ["Rock"]}, "hand")]
)
def test_a_card_that_the_opponent_would_make_its_owner_discard(side, kept_in):
    cards = (
        creature("Eel", SLIPPERY),
        creature("Rock", STEADFAST),
        spell("Rob", "Each player discards a card."),
    )
    game = duel(*cards, p1={"hand": ["Rob", "Eel"], "mana": ["Pebble"], "battle": ["Rock"]}, p2=side).do(
        "Cast Rob"
    )
    assert game.cards("p1", "discard") == ["Eel", "Rob"]
    assert "Eel" in game.cards("p2", kept_in)


BARGAIN = (
    "If you have 2 or more creatures in the battle zone, tap 4 fewer mana cards to summon this creature."
)
THRIFT = "You may tap 2 fewer mana cards to cast spells. Each time you cast a\nspell this way, tap at least 1 mana card to cast it."
BOASTFUL = "While revealed for a clash, this card is level 10."


@pytest.mark.parametrize(("creatures", "offered"), [(1, False), (2, True)])
def test_a_discount_on_a_condition(creatures, offered):
    side = {"hand": ["Titan"], "mana": ["Pebble"] * 3, "battle": ["Pebble"] * creatures}
    assert ("Summon Titan" in duel(creature("Titan", BARGAIN, level=7), p1=side).offers) == offered


@pytest.mark.parametrize(("level", "paid"), [(1, 1), (2, 1), (5, 3)])
def test_a_discount_with_a_floor(level, paid):
    cards = (creature("Sage", THRIFT), spell("Jolt", "Draw a card.", level=level))
    game = duel(*cards, p1={"hand": ["Jolt"], "mana": ["Pebble"] * 5, "battle": ["Sage"]}).do("Cast Jolt")
    assert len(tapped_cards(game, "p1", "mana")) == paid


@pytest.mark.parametrize(("seat", "drawn"), [("p1", 1), ("p2", 0)])
def test_a_level_that_holds_only_in_a_clash(seat, drawn):
    dare = spell("Dare", "Clash with your opponent. If you won the clash, draw a card.")
    sides = {"p1": {"deck": ["Giant"]}, "p2": {"deck": ["Giant"]}, seat: {"deck": ["Boaster"]}}
    sides["p1"] |= {"hand": ["Dare"], "mana": ["Pebble"]}
    game = duel(dare, creature("Boaster", BOASTFUL), creature("Giant", level=9), **sides).do("Cast Dare")
    assert game.count("p1", "hand") == drawn


@pytest.mark.slow
def test_every_construct_of_the_grammar_has_a_scenario():
    used, mean = set(), meaning._mean
    with (
        patch.object(meaning, "_mean", lambda alias, *rest: used.add(alias) or mean(alias, *rest)),
        patch.object(compiler("kaijudo"), "_read", {}),
    ):
        for case in CASES:
            hero(case)
        for text in (ANY_BASE, STEADFAST, SLIPPERY, BARGAIN, THRIFT, BOASTFUL):
            creature("Hero", text)
    assert set(re.findall(r"-> (\w+)", grammar_text(RULES))) - used == set()
