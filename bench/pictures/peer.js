// Draws a model with three.js, under the camera and the light that `swarf view` documents. It is
// loaded, measured and posed by three.js alone.
import * as THREE from "three";
import {FBXLoader} from "three/addons/loaders/FBXLoader.js";
import {GLTFLoader} from "three/addons/loaders/GLTFLoader.js";
import {DRACOLoader} from "three/addons/loaders/DRACOLoader.js";
import {MTLLoader} from "three/addons/loaders/MTLLoader.js";
import {OBJLoader} from "three/addons/loaders/OBJLoader.js";
import {MeshoptDecoder} from "three/addons/libs/meshopt_decoder.module.js";

const FIELD_OF_VIEW = 35;
const RADIUS = 1.2; // of the box that a model is scaled to
const FRAMED_POSES = 12;
const SUN = {direction: new THREE.Vector3(0.45, 0.75, 0.5).normalize(), strength: 0.6};
const SKY = {top: "#a8bcdc", horizon: "#d0d8e4", bottom: "#686c78"};
const CAPTION = 64; // rows at the top that hold the viewer's words
const COVERED = 4;  // of 255: a pixel that is further from the sky than this shows the model
const FAR = 24;

const renderer = new THREE.WebGLRenderer({antialias: true, preserveDrawingBuffer: true});
renderer.toneMapping = THREE.NeutralToneMapping;
renderer.shadowMap.enabled = true;
const scene = new THREE.Scene();
const holder = new THREE.Group();
const sun = new THREE.DirectionalLight("white", SUN.strength * Math.PI);
let model, clips;

function skyScene() {
  const uniforms = Object.fromEntries(
    Object.entries(SKY).map(([name, color]) => [name, {value: new THREE.Color(color)}]));
  const material = new THREE.ShaderMaterial({
    uniforms, side: THREE.BackSide,
    vertexShader: `varying vec3 way;
      void main() { way = position; gl_Position = projectionMatrix * modelViewMatrix * vec4(way, 1.0); }`,
    fragmentShader: `uniform vec3 top, horizon, bottom; varying vec3 way;
      void main() {
        float up = normalize(way).y, low = pow(1.0 - abs(up), 4.0);
        gl_FragColor = vec4(mix(up > 0.0 ? top : bottom, horizon, 0.4 * low * low + 0.6 * low), 1.0);
      }`});
  return new THREE.Scene().add(new THREE.Mesh(new THREE.SphereGeometry(10), material));
}

// three.js gives FBX and OBJ one-sided Phong materials, which take no light from a sky. It takes
// their colours for sRGB, and Swarf for linear light, as Blender does.
function standard(phong) {
  const {color, map, emissive, emissiveMap, alphaMap, normalMap, opacity, transparent} = phong;
  return new THREE.MeshStandardMaterial({
    color: map ? "white" : color.clone().convertLinearToSRGB(), map, emissive, emissiveMap,
    emissiveIntensity: phong.emissiveIntensity, alphaMap, normalMap, opacity, transparent,
    vertexColors: phong.vertexColors, side: THREE.DoubleSide,
    roughness: phong.shininess ? (2 / (phong.shininess + 2)) ** 0.25 : 1});
}

// An FBX take may begin at any time, and Swarf counts from its first key.
function startAtZero(clip) {
  const start = Math.min(...clip.tracks.map(track => track.times[0]));
  clip.tracks.forEach(track => track.times = track.times.map(time => time - start));
  clip.resetDuration();
}

async function read(name) {
  const manager = new THREE.LoadingManager();
  const finished = new Promise(resolve => manager.onLoad = resolve);
  const address = `/model/${encodeURIComponent(name)}`;
  let object;
  manager.itemStart(name);
  if (/\.fbx$/i.test(name)) {
    object = await new FBXLoader(manager).loadAsync(address);
    object.animations.forEach(startAtZero);
  } else if (/\.obj$/i.test(name)) {
    const library = (await (await fetch(address)).text()).match(/^mtllib (.*?)\s*$/m)?.[1];
    const materials = library && await new MTLLoader(manager).loadAsync(`/model/${library}`);
    object = await new OBJLoader(manager).setMaterials(materials ?? null).loadAsync(address);
  } else {
    const draco = new DRACOLoader().setDecoderPath("/three/examples/jsm/libs/draco/");
    const file = await new GLTFLoader(manager).setDRACOLoader(draco)
      .setMeshoptDecoder(MeshoptDecoder).loadAsync(address);
    object = Object.assign(file.scene, {animations: file.animations});
  }
  manager.itemEnd(name);
  await finished;
  return object;
}

// Returns the model's clips.
window.load = async name => {
  model = await read(name);
  clips = model.animations;
  model.traverse(object => {
    if (object.isMesh && !/\.gl(b|tf)$/i.test(name)) {
      object.material = Array.isArray(object.material) ? object.material.map(standard)
                                                       : standard(object.material);
    }
    object.visible &&= !object.isLight;
    object.frustumCulled = false;
    object.receiveShadow = true;
    object.castShadow = [object.material].flat().some(it => it && !it.transparent && !it.transmission);
  });
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(skyScene()).texture;
  scene.background = scene.environment;
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.005;
  Object.assign(sun.shadow.camera, {left: -RADIUS, right: RADIUS, top: RADIUS, bottom: -RADIUS,
                                    near: 0, far: 2 * RADIUS});
  scene.add(holder.add(model), sun, sun.target);
  return clips.filter(clip => clip.duration > 0)
    .map(clip => ({name: clip.name, seconds: clip.duration}));
};

// Poses the model, and returns the box that holds all of the clip.
function pose(name, time) {
  const clip = clips.find(clip => clip.name === name);
  const mixer = new THREE.AnimationMixer(model);
  const box = new THREE.Box3();
  holder.scale.setScalar(1);
  if (clip) {
    mixer.clipAction(clip).play();
  }
  for (let step = 0; step <= (clip ? FRAMED_POSES : 0); step++) {
    mixer.setTime(clip ? clip.duration * Math.min(step / FRAMED_POSES, 0.99999) : 0);
    holder.updateMatrixWorld(true);
    box.expandByObject(holder, true);
  }
  mixer.setTime(clip ? time : 0);
  return box;
}

function frame(box, {width, height, yaw, pitch}) {
  const {degToRad} = THREE.MathUtils;
  const scale = 2 * RADIUS / box.min.distanceTo(box.max);
  const middle = box.getCenter(new THREE.Vector3()).multiplyScalar(scale);
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, width / height, 0.1, 100);
  holder.scale.setScalar(scale);
  camera.position.setFromSphericalCoords(RADIUS / Math.sin(degToRad(FIELD_OF_VIEW / 2)),
                                         degToRad(90 - pitch), degToRad(yaw)).add(middle);
  camera.lookAt(middle);
  sun.target.position.copy(middle);
  sun.position.copy(middle).addScaledVector(SUN.direction, RADIUS);
  return camera;
}

// Measures over the pixels where either picture shows the model, and fills in their difference.
function measure(ours, theirs, sky, difference) {
  const apart = (a, b, at) => [0, 1, 2].map(c => Math.abs(a.data[at + c] - b.data[at + c]));
  let either = 0, both = 0, sum = 0, far = 0;
  for (let at = 4 * CAPTION * ours.width; at < ours.data.length; at += 4) {
    const shown = [ours, theirs].map(picture => Math.max(...apart(picture, sky, at)) > COVERED);
    const off = apart(ours, theirs, at);
    difference.data.set([...off.map(level => 4 * level), 255], at);
    if (shown[0] || shown[1]) {
      either++;
      both += shown[0] && shown[1];
      sum += (off[0] + off[1] + off[2]) / 3;
      far += Math.max(...off) > FAR;
    }
  }
  return {overlap: both / either, mean: sum / either, far: far / either};
}

// Returns the figures, and a PNG of our picture, three.js's, and four times their difference.
window.compare = async view => {
  const {width, height} = view;
  const canvas = Object.assign(document.createElement("canvas"), {width: 3 * width, height});
  const pen = canvas.getContext("2d", {willReadFrequently: true});
  const place = (picture, column) => {
    pen.drawImage(picture, column * width, 0);
    return pen.getImageData(column * width, 0, width, height);
  };
  const camera = frame(pose(view.clip, view.time), view);
  renderer.setSize(width, height);
  const [sky, theirs] = [false, true].map(visible => {
    holder.visible = visible;
    renderer.render(scene, camera);
    return place(renderer.domElement, 1);
  });
  const ours = place(await createImageBitmap(await (await fetch("/ours.png")).blob()), 0);
  const difference = new ImageData(width, height);
  const figures = measure(ours, theirs, sky, difference);
  pen.putImageData(difference, 2 * width, 0);
  return {...figures, png: canvas.toDataURL().split(",")[1]};
};
