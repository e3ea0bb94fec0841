// The behaviour. Fire names each rule of docs/reference/rules.md as it is carried out.
using System;
using System.Collections.Generic;
#if DOUBLE
using Real = System.Double;
#else
using Real = System.Single;
#endif

namespace Port
{
    public sealed class Follower : Entity
    {
        const int Walk = 1, Rise = 2, Fall = 3, Floating = 101, Carried = 102;
        const int Beetle = 1;

        public readonly Effects effects = new Effects();
        public readonly List<string> rules = new List<string>();
        readonly World world;
        readonly ICollection<string> reading;

        public Follower(World world, ICollection<string> reading)
        {
            this.world = world;
            this.reading = reading;
            followjump = Observed("followjump-default") ? 3 : 0.3f;
        }

        bool Observed(string erratum) => reading.Contains(erratum);

        // With this list, followspec can count teleports and rules even where a patch changes the answer.
        void Fire(string rule) => rules.Add(rule);

        Player player => world.player;
        Camera camera => world.camera;
        Vector3 Goal => world.following.position;
        Vector3 Back => Observed("camera-level") ? camera.level_forward : camera.forward;

        public void Follow()
        {
            if (world.following == null || world.overridefollower || overridefollow || dead || iskill)
            {
                Fire("follow.skip");
                return;
            }

            string tag = world.following.tag;
            if (tempfollower)
            {
                Fire("follow.temp");
                FollowAsGuest();
            }
            else if (player != null && (tag == "Player" || tag == "PFollower"))
            {
                Fire("follow.party");
                FollowAsMember();
            }
            else
            {
                Fire("follow.other");
                DoFollow();
            }
        }

        void FollowAsMember()
        {
            if (player.digging || player.startdig)
                Dig();
            else if (player.flying)
                Fly();
            else if (player.shield)
            {
                Fire("party.shield");
                ShieldMove(MemberShieldOffset());
            }
            else
            {
                ReturnFromAction();
                DoFollow();
            }
        }

        void Dig()
        {
            Fire("party.dig");
            Vector3 target = Goal + camera.forward * 0.5f;
            position = Observed("dig-glide") ? Vector3.Lerp(position, target, 0.1f) : target;
            spin = new Vector3(0, 30, 0);
            scale = Vector3.Lerp(scale, Vector3.zero, 0.075f);
            kinematic = true;
            backsprite = gravity = collider = shadow = false;
            StopMoving(-1);
            if (!Observed("dig-stop"))
                velocity.y = 0;
        }

        void Fly()
        {
            Fire("party.fly");
            overrideanim = overrridejump = Observed("fly-overrides");
            StopForceMove(-1);
            backsprite = false;
            flip = player.flip;
            if (animid == Beetle)
            {
                Fire("party.fly.beetle");
                animstate = Carried;
                position = player.position + Back * 0.2f;
                if (Observed("fly-gravity"))
                    gravity = false;
            }
            else
            {
                Fire("party.fly.moth");
                gravity = false;
                animstate = Floating;
                overrideanim = leiffly = true;
            }
        }

        Vector3 MemberShieldOffset()
        {
            if (!Observed("shield-offset"))
                return new Vector3(0.5f * animid, 0, 0.2f * animid);
            Real n = animid + 1;
            return player.sprite_right * 0.5f * n + camera.level_forward * 0.2f + new Vector3(0, 0, 0.1f * n);
        }

        void ReturnFromAction()
        {
            Fire("party.return");
            leiffly = kinematic = overrideanim = overrridejump = false;
            shadow = collider = gravity = true;
            scale = Vector3.Lerp(scale, Vector3.one, 0.1f);
            if (player.switchcooldown <= 0)
                spin = Vector3.zero;
        }

        void FollowAsGuest()
        {
            if (player == null)
            {
                Fire("temp.no-player");
                effects.fault = "no_player";
                return;
            }

            if (player.shield)
            {
                Fire("temp.shield");
                ShieldMove(player.sprite_right * 0.75f + Back * 0.5f);
            }
            else if (player.flying)
                RideLastMember();
            else
            {
                Fire("temp.default");
                DoFollow();
            }

            Fire("temp.finish");
            gravity = nodigpart = true;
            digging = player.digging || player.startdig;
            if (digging)
            {
                Fire("temp.dig");
                position = player.position + Back * 0.1f;
            }
        }

        void RideLastMember()
        {
            Fire("temp.fly");
            animstate = basestate;
            flip = world.last_member.flip;
            bool facesRight = Observed("temp-fly-side") ? world.last_member.flip : player.flip;
            var seat = new Vector3(facesRight ? -0.35f : 0.35f, 0.75f, 0.1f);
            position = world.last_member.position + seat * (tempfollowerid + 1);
        }

        void DoFollow()
        {
            bool justJumped = jumpcooldown > 15;
            bool launched = Observed("clamp-guard") ? springcooldown || justJumped : springcooldown && justJumped;
            if (!launched)
            {
                Fire("default.clamp");
                velocity.y = Mathf.Clamp(velocity.y, -20, jumpheight);
            }

            Fire("default.face");
            FaceTowards(Goal);

            bool oddFrame = world.frame % 2 != 0;
            if (Observed("frame-parity") ? !oddFrame : oddFrame)
            {
                Fire("default.rest");
                return;
            }

            // A teleport does not renew the gap: see quirk.stale-gap.
            Real gap = (Goal - position).flat.sqrMagnitude;
            bool close = CloseMove();
            Real share = close ? 0.5f : 1;

            if (gap > followlimit)
                Teleport("teleport.far");
            else if (!world.minipause && Math.Abs(Goal.y - position.y) > world.followerylimit)
                Teleport("teleport.height");

            if (gap > followdistance * share)
            {
                Fire("default.walk");
                bool steady = Observed("walk-speed") ? close : !close;
                MoveTowards(Goal + camera.forward * followoffset * share, steady ? 1.25f : (gap - 1) / 2);
                if (detect)
                    ProbeAndJump();
            }
            else
                Brake();
        }

        bool CloseMove()
        {
            if (player == null || player.dashing)
                return false;
            if (player.forceclosemove)
                Fire("close.forced");
            else if (mainparty && world.stealth && world.closemove)
                Fire("close.stealth");
            else if (mainparty && player.parented)
                Fire("close.parented");
            else
                return false;
            return true;
        }

        void Teleport(string rule)
        {
            Fire(rule);
            position = Goal + Back * 0.1f;
            velocity = Vector3.zero;
        }

        void MoveTowards(Vector3 target, Real multiplier)
        {
            forcetarget = target + (target - position).normalized * 0.4f;
            forcemultiplier = multiplier;
            forcemove = ignorey = true;
            forceanim = walkstate;
            forcestop = basestate;
            forcetimer = !playerentity ? 500 : world.inevent ? 375 : 250;
        }

        void Brake()
        {
            Fire("default.stop");
            forcemove = forcemoving = false;
            velocity.x /= 2;
            velocity.z /= 2;
            if (basestate > -1 && !overrideanim && velocity.flat.magnitude <= 0.1f)
                animstate = basestate;
            if (animstate != Walk)
                deltavelocity = Vector2.zero;
        }

        void ProbeAndJump()
        {
            Fire("default.probe");
            DetectDirection(Goal);
            effects.probe = position + detect_forward + new Vector3(0, 0.3f, 0);
            if (!onground)
                return;

            Vector3 ahead = Goal - position;
            if (Observed("gap-probe") ? !world.probe_hit : world.probe_hit)
                Jump("jump.probe");
            else if (hitwall && Math.Abs(ahead.y) > 0.5f && ahead.flat.sqrMagnitude > followjump)
                Jump("jump.wall");
        }

        void DetectDirection(Vector3 point)
        {
            Vector3 direction = (point - position).flat.normalized;
            if (direction.sqrMagnitude != 0)
                detect_forward = direction;
        }

        void Jump(string rule)
        {
            Fire(rule);
            velocity.y = jumpheight;
            offgroundframes = 20;
            jumpcooldown = 30;
            kinematic = false;
            gravity = collider = true;
            effects.jumped = true;
        }

        void FaceTowards(Vector3 point)
        {
            flip = ScreenX(position) < ScreenX(point);
            if (!talking && !world.message)
                backsprite = Depth(point) - 0.5f > Depth(position);
        }

        Real Depth(Vector3 point) => Vector3.Dot(point - camera.position, camera.forward);

        Real ScreenX(Vector3 point)
        {
            Real depth = Depth(point);
            return depth == 0 ? 0 : Vector3.Dot(point - camera.position, camera.right) / depth;
        }

        void StopMoving(int state)
        {
            velocity.x = velocity.z = 0;
            deltavelocity = Vector2.zero;
            if (overrideanim)
                return;
            if (state > -1)
                animstate = Math.Min(state, 9999);
            else if (animstate == walkstate)
                animstate = basestate;
        }

        void StopForceMove(int state)
        {
            forcemove = forcemoving = false;
            StopMoving(state);
        }

        void ShieldMove(Vector3 offset)
        {
            FaceTowards(player.position);
            StopForceMove(walkstate);
            position = Vector3.Lerp(position, player.position + offset, world.framestep * 0.25f);
        }

        public void FixedUpdate()
        {
            if (world.pause)
            {
                Fire("fixed.paused");
                return;
            }

            if (forcemove)
                ForceMove();

            if (leiffly && player != null && !world.inevent)
            {
                Fire("fixed.leif");
                Vector3 place = player.position + player.sprite_right * 1.5f + camera.level_forward * 0.2f;
                position = Vector3.Lerp(position, place, world.framestep * 0.05f);
            }
        }

        void ForceMove()
        {
            Vector3 left = forcetarget - position;
            if ((ignorey ? left.flat : left).sqrMagnitude > 0.3f)
            {
                Fire("fixed.move");
                if (!overrideanim)
                    animstate = forceanim;
                FaceTowards(forcetarget);
                Vector3 pace = left.normalized * speed * forcemultiplier * Mathf.Clamp(left.sqrMagnitude, 0, 1);
                velocity = new Vector3(pace.x, gravity || ignorey ? velocity.y : pace.y, pace.z);
                deltavelocity = new Vector2(pace.x, pace.z);
            }
            else
            {
                Fire("fixed.arrive");
                forcemove = ignorey = false;
                StopMoving(forcestop);
            }
        }

        public void LateUpdate()
        {
            if (world.pause)
            {
                Fire("late.paused");
                return;
            }

            if (forcemove)
            {
                forcetimer -= world.framestep;
                if (forcetimer <= 0 && !digging && !(playerentity && PlayerIsFree()))
                {
                    Fire("late.failsafe");
                    position = forcetarget;
                }
            }

            Follow();
            if (effects.fault != null)
                return;

            RunCooldowns();
            if (!overrideanim)
                AnimateAir();
            LimitSpeed();
            CountAirTime();
        }

        bool PlayerIsFree() =>
            player != null && !player.digging && !player.flying
            && !world.minipause && !world.inevent && !world.message;

        void RunCooldowns()
        {
            Fire("late.cooldowns");
            if (velocity.y < 0 || onground)
                springcooldown = false;
            if (jumpcooldown > 0)
                jumpcooldown -= world.framestep;
        }

        void AnimateAir()
        {
            Fire("late.air");
            if (onground && animstate == Fall)
                animstate = basestate;
            else if (!onground && !overrridejump && offgroundframes > 3)
                animstate = velocity.y > 0 ? Rise : Fall;
        }

        void LimitSpeed()
        {
            Fire("late.limits");
            velocity.x = Mathf.Clamp(velocity.x, -10, 10);
            velocity.z = Mathf.Clamp(velocity.z, -10, 10);
            if (velocity.y < -20)
                velocity.y = -20;
            if (onground && velocity.y < -5)
                velocity.y = 0;
        }

        void CountAirTime()
        {
            Fire("late.airtime");
            if (!world.inevent)
                offgroundframes = !onground && offgroundframes < 1000 ? offgroundframes + world.framestep : 0;
            else if (onground && offgroundframes > 0)
                offgroundframes -= world.framestep;
        }
    }
}
